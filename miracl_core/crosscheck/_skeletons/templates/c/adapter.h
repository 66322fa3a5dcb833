// An adapter for `miracl-core crosscheck`. README.md says how to run it and fill it in.
#ifndef ADAPTER_H
#define ADAPTER_H

#include <stdbool.h>
#include <stddef.h>

// A word is a number, true, false or null.
typedef enum { JSON_WORD, JSON_TEXT, JSON_LIST, JSON_OBJECT, JSON_REFUSAL } json_kind;

typedef struct json {
    json_kind kind;
    const char *text;   // A word, or a string without its quotes and with its escapes as they are.
    struct json *items; // Those of a list, or an object's keys and values by turns.
    size_t count;
} json;

// Returns zeroed memory, which like every json lasts until the reply is written.
void *scratch(size_t size);
void free_scratch(void);

// These read inputs. They end the program if a value is not of the kind that they expect.
json parse(const char *line);
json member(json object, const char *key);
unsigned char *read_bytes(json value, size_t *length);
void read_number(unsigned char *big_endian, size_t size, json value);

// These make answers. Hex serves for bytes and for a big-endian number. A list is to be filled in.
json make_hex(const unsigned char *bytes, size_t length);
json make_text(const char *text);
json make_boolean(bool flag);
json make_list(size_t count);
json refuse(const char *why);

// An operation takes the object of its inputs, and returns its answer or a refusal.
typedef struct {
    const char *name;
    json (*run)(json in);
} operation;

// operations.c defines these. The table ends with a null name.
extern const char CURVE[], HELLO[];
extern const operation OPERATIONS[];

#endif
