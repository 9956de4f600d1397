/* A term is an expression whose names are resolved: every node has a type, and a column's name is
 * the one that it has in the pipeline. Terms are never changed, so they share their parts. */
#pragma once

#include "bytes/names.h"
#include "expr/syntax.h"

typedef Syntax Term;
typedef SyntaxList Terms;

Term *term_column(const char *name, const HiveType *type);
Term *term_string(Str text);
Term *term_number(int64_t number);
Term *term_truth(bool truth);
Term *term_null(void);
Term *term_of_field(Str field); /* a string, or NULL */

/* Gives a constant or a call the type that lib/expr finds for it, or refuses it as that would. */
Term *term_typed(const Passage *passage, Syntax *syntax);

/* For calls that no user wrote. */
#define CALL(name, ...) term_call(name, SYNTAX_LIST(__VA_ARGS__))
Term *term_call(const char *name, Terms args);
Term *term_cast(Term *term, const HiveType *type); /* itself, if it has that type */
Term *term_at(const Term *term, Str source);       /* a copy */

/* In a spelling that is the same for equal values, so that their bytes can be compared. */
Term *term_key(Term *term);
Term *term_with_places(Term *term); /* a decimal, with all those of its type */

Term *term_all(const Terms *conditions); /* true if there are none */
Term *term_any(const Terms *conditions);
void add_conjuncts(Terms *conditions, Term *condition); /* a short list gets no repeats */

bool same_type(const HiveType *a, const HiveType *b);
bool term_equal(const Term *a, const Term *b);
bool terms_equal(const Terms *a, const Terms *b);
size_t terms_find(const Terms *terms, const Term *term); /* or NOT_FOUND */

static inline bool is_cast(const Term *term)
{
    return term->kind == SYNTAX_CALL && str_starts(term->text, STR("as "));
}

static inline bool is_column_or_cast(const Term *term)
{
    return (is_cast(term) ? term->args.item[0] : term)->kind == SYNTAX_COLUMN;
}

bool term_varies(const Term *term); /* from call to call, as rand() does */
bool term_is_constant(const Term *term);
size_t term_size(const Term *term);

void term_add_columns(const Term *term, Terms *columns); /* each once */
void term_add_names(const Term *term, Names *columns);
bool term_within(const Term *term, const Names *columns);
bool term_mentions(const Term *term, const Names *columns);

typedef struct {
    Terms from, to;
} Substitution;

void substitute(Substitution *substitution, Term *from, Term *to);
Term *term_replace(Term *term, const Substitution *substitution);

/* The field that a constant term gives. */
Str term_field(const Term *term);
bool term_is_true(const Term *term); /* constant, and true */

/* As the filters read it. The caller owns the text. */
char *term_spell(const Term *term);
