// The protocol, which needs no change.
#include <stdio.h>
#include <string.h>

#include "adapter.h"

// Returns the next line, however long it is, or NULL at the end of the input.
static char *read_line(void)
{
    size_t length = 0, room = 1024;
    char *line = scratch(room);
    for (int c; (c = getchar()) != '\n'; line[length++] = (char)c) {
        if (c == EOF)
            return length ? line : NULL;
        if (length + 1 == room)
            line = memcpy(scratch(room *= 2), line, length);
    }
    return line;
}

static void print(json value)
{
    if (value.kind == JSON_LIST) {
        putchar('[');
        for (size_t i = 0; i < value.count; i++) {
            fputs(i ? ", " : "", stdout);
            print(value.items[i]);
        }
        putchar(']');
    } else {
        printf(value.kind == JSON_WORD ? "%s" : "\"%s\"", value.text);
    }
}

// A library's message may have any character.
static void print_error(const char *why)
{
    fputs("\"error\": \"", stdout);
    for (const unsigned char *c = (const unsigned char *)why; *c; c++)
        printf(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    putchar('"');
}

static void greet(json request)
{
    if (strcmp(member(request, "curve").text, CURVE)) {
        puts("{\"error\": \"this adapter is for another curve\"}");
        return;
    }
    printf("{%s, \"suite\": 2, \"compact\": true, \"operations\": [", HELLO);
    for (const operation *row = OPERATIONS; row->name; row++)
        printf("%s\"%s\"", row == OPERATIONS ? "" : ", ", row->name);
    puts("]}");
}

static void answer(json request)
{
    const operation *row = OPERATIONS;
    while (row->name && strcmp(row->name, member(request, "op").text))
        row++;
    json out = row->name ? row->run(member(request, "in")) : refuse("no such operation");
    printf("{\"id\": \"%s\", ", member(request, "id").text);
    if (out.kind == JSON_REFUSAL) {
        print_error(out.text);
    } else {
        fputs("\"out\": ", stdout);
        print(out);
    }
    puts("}");
}

int main(void)
{
    for (const char *line; (line = read_line()); free_scratch()) {
        json request = parse(line);
        if (strcmp(member(request, "op").text, "hello"))
            answer(request);
        else
            greet(request);
        fflush(stdout);
    }
    free_scratch();
    return 0;
}
