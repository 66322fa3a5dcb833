// As much JSON as the protocol needs. It stops at a request that `crosscheck` would not send.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapter.h"

static const char DIGITS[] = "0123456789abcdef";

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "the adapter expected %s\n", what);
        exit(1);
    }
}

// The head of a block of scratch memory. Its other members align what follows it.
typedef union block {
    union block *previous;
    long double real;
    long long integer;
} block;

static block *newest;

void *scratch(size_t size)
{
    block *made = calloc(1, sizeof(block) + size);
    require(made, "more memory");
    made->previous = newest;
    newest = made;
    return made + 1;
}

void free_scratch(void)
{
    while (newest) {
        block *previous = newest->previous;
        free(newest);
        newest = previous;
    }
}

json make_text(const char *text)
{
    return (json){JSON_TEXT, text, NULL, 0};
}

json make_boolean(bool flag)
{
    return (json){JSON_WORD, flag ? "true" : "false", NULL, 0};
}

json make_list(size_t count)
{
    return (json){JSON_LIST, "", scratch(count * sizeof(json)), count};
}

json refuse(const char *why)
{
    return (json){JSON_REFUSAL, why, NULL, 0};
}

json make_hex(const unsigned char *bytes, size_t length)
{
    char *text = scratch(2 * length + 1);
    for (size_t i = 0; i < length; i++) {
        text[2 * i] = DIGITS[bytes[i] >> 4];
        text[2 * i + 1] = DIGITS[bytes[i] & 15];
    }
    return make_text(text);
}

void read_number(unsigned char *big_endian, size_t size, json value)
{
    const char *digits = value.text + (strncmp(value.text, "0x", 2) ? 0 : 2);
    size_t count = strlen(digits);
    require(value.kind == JSON_TEXT && strspn(digits, DIGITS) == count, "hex digits");
    require(count <= 2 * size, "a shorter number");
    memset(big_endian, 0, size);
    for (size_t i = 0; i < count; i++) {
        int digit = (int)(strchr(DIGITS, digits[count - 1 - i]) - DIGITS);
        big_endian[size - 1 - i / 2] |= (unsigned char)(digit << i % 2 * 4);
    }
}

unsigned char *read_bytes(json value, size_t *length)
{
    *length = strlen(value.text) / 2;
    unsigned char *bytes = scratch(*length);
    read_number(bytes, *length, value);
    return bytes;
}

static const json *find(json object, const char *key)
{
    for (size_t i = 0; object.kind == JSON_OBJECT && i + 1 < object.count; i += 2)
        if (!strcmp(object.items[i].text, key))
            return &object.items[i + 1];
    return NULL;
}

json member(json object, const char *key)
{
    const json *found = find(object, key);
    require(found, key);
    return *found;
}

// Returns the list or the hex that a compact value stands for.
static json expanded(json compact)
{
    json cycle = member(compact, "cycle");
    size_t length = strtoul(member(compact, "length").text, NULL, 10);
    if (cycle.kind == JSON_TEXT) {
        size_t period = strlen(cycle.text);
        char *text = scratch(2 * length + 1);
        for (size_t i = 0; i < 2 * length; i++)
            text[i] = cycle.text[i % period];
        return make_text(text);
    }
    json list = make_list(length);
    for (size_t i = 0; i < length; i++)
        list.items[i] = cycle.items[i % cycle.count];
    return list;
}

// Passes any spaces and separators, and then `mark` if it is next.
static bool takes(const char **at, char mark)
{
    *at += strspn(*at, " \t\r,:");
    require(**at, "more JSON");
    if (**at != mark)
        return false;
    ++*at;
    return true;
}

static json taken(const char **at, json_kind kind, size_t length)
{
    const char *text = memcpy(scratch(length + 1), *at, length);
    *at += length;
    return (json){kind, text, NULL, 0};
}

static json parse_text(const char **at)
{
    size_t length = 0;
    for (const char *text = *at; text[length] != '"'; length++) {
        length += text[length] == '\\';
        require(text[length], "the end of a string");
    }
    json value = taken(at, JSON_TEXT, length);
    ++*at;
    return value;
}

static json parse_value(const char **at);

static json parse_items(const char **at, json_kind kind, char end)
{
    json value = {kind, "", NULL, 0};
    for (size_t room = 0; !takes(at, end); value.count++) {
        if (value.count == room) {
            json *items = make_list(room = 2 * room + 8).items;
            for (size_t i = 0; i < value.count; i++)
                items[i] = value.items[i];
            value.items = items;
        }
        value.items[value.count] = parse_value(at);
    }
    return find(value, "cycle") ? expanded(value) : value;
}

static json parse_value(const char **at)
{
    if (takes(at, '"'))
        return parse_text(at);
    if (takes(at, '['))
        return parse_items(at, JSON_LIST, ']');
    if (takes(at, '{'))
        return parse_items(at, JSON_OBJECT, '}');
    size_t length = strcspn(*at, " \t\r,]}");
    require(length, "a value");
    return taken(at, JSON_WORD, length);
}

json parse(const char *line)
{
    return parse_value(&line);
}
