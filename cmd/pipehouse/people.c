#include "people.h"

#include "rules.h"

/* Any table may have an `id`, so that name says nothing outside its own schema. */
bool is_person_column(Str name)
{
    ARRAY_EACH (table, all_tables())
        if (names_find(&(*table)->schema.person, name) != NOT_FOUND)
            return !str_equal(name, STR("id"));
    return false;
}

static bool is_made_from_people(const Definition *table)
{
    ARRAY_EACH (source, &lineage_of(table)->ancestry)
        if ((*source)->schema.people)
            return true;
    return false;
}

static void add_own_columns(People *people, const Schema *schema)
{
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++) {
        bool is_named = names_find(&schema->person, str(c->name)) != NOT_FOUND;
        bool is_likely = c->rules & RULE_MASKED || is_person_column(str(c->name));
        if (schema->person.n ? is_named : is_likely)
            names_add(&people->columns, str(c->name));
    }
}

static void learn_from_reader(People *people, const Definition *raw, const Definition *reader)
{
    const Names *names = &people_of(reader)->columns;
    bool may_be_json = !raw->adapter || raw->schema.names.n == 1;
    people->is_personal |= people_of(reader)->is_personal;
    for (size_t i = 0; i < names->n; i++) {
        Str name = str(names->name[i]);
        const char *path = reader->schema.columns[names_find(&reader->schema.names, name)].path;
        if (path && may_be_json)
            names_add_new(&people->paths, str(path));
        else if (!raw->schema.person.n && names_find(&raw->schema.names, name) != NOT_FOUND)
            names_add_new(&people->columns, name);
    }
}

static void learn_from_readers(People *people, const Definition *raw)
{
    ARRAY_EACH (reader, all_tables())
        ARRAY_EACH (input, &lineage_of(*reader)->inputs)
            if (*input == raw)
                learn_from_reader(people, raw, *reader);
}

const People *people_of(const Definition *table)
{
    static People **known; /* by the table's index */
    if (!known)
        known = allocate(all_tables()->n, sizeof *known);
    if (known[table->index])
        return known[table->index];

    People *people = known[table->index] = keep_zeroed(sizeof *people);
    people->is_derived = is_made_from_people(table);
    if (people->is_derived)
        add_own_columns(people, &table->schema);
    if (table->raw)
        learn_from_readers(people, table);
    people->is_personal |= table->schema.people || people->columns.n;
    return people;
}

bool may_read_people(const Job *job)
{
    ARRAY_EACH (need, &job->needs)
        if (people_of(need->table)->is_personal || need->table->adapter)
            return true;
    return false;
}
