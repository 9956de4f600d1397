#include "hive/spell.h"

#include "warehouse/lasting_memory.h"

const char *quoted_name(const char *name)
{
    Buf out = {0};
    for (; *name; name++)
        buf_put(&out, *name == '`' ? STR("``") : (Str){name, 1});
    const char *quoted = compose("`%.*s`", SHOW(buf_str(&out)));
    buf_free(&out);
    return quoted;
}

/* Hive's command line would act on a semicolon or a dollar sign, even in quotes. */
const char *quoted_text(const char *text)
{
    Buf out = {0};
    for (; *text; text++) {
        if (*text == '\t' || *text == '\n')
            buf_put(&out, *text == '\t' ? STR("\\t") : STR("\\n"));
        else if ((unsigned char)*text < ' ' || *text == ';' || *text == '$')
            buf_printf(&out, "\\%03o", *text);
        else
            buf_printf(&out, "%s%c", *text == '\'' || *text == '\\' ? "\\" : "", *text);
    }
    const char *quoted = compose("'%.*s'", SHOW(buf_str(&out)));
    buf_free(&out);
    return quoted;
}

const char *spell_type(const HiveType *type)
{
    Buf out = {0};
    put_hive_type(&out, type);
    const char *name = keep(buf_str(&out));
    buf_free(&out);
    return name;
}

const char *spell_columns(const TableColumn *columns, size_t n)
{
    Buf out = {0};
    for (size_t i = 0; i < n; i++)
        buf_printf(&out, "%s%s %s", i ? ", " : "(", quoted_name(columns[i].name),
                   spell_type(columns[i].type));
    buf_printf(&out, ")");
    return out.s;
}

static const Passage *passage_of(const char *text, const char *file)
{
    Passage *passage = keep_zeroed(sizeof *passage);
    *passage = (Passage){str(text), file, .line = 1};
    return passage;
}

TableColumns read_columns(const char *text, const char *file)
{
    TableColumns columns = {0};
    Parser parser = parser_open(passage_of(text, file));
    parse_columns(&parser, &columns);
    return columns;
}

Statement *read_statement(const char *text, const char *file)
{
    return parse_statement(passage_of(text, file));
}

static void put_declarations(Buf *out, const TableColumn *columns, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        buf_printf(out, "%s\n  %s %s", i ? "," : "(", quoted_name(columns[i].name),
                   spell_type(columns[i].type));
        if (columns[i].comment)
            buf_printf(out, " COMMENT %s", quoted_text(columns[i].comment));
    }
    buf_printf(out, ")");
}

static void put_properties(Buf *out, const Properties *properties)
{
    size_t n = 0;
    ARRAY_EACH (property, properties) {
        if (!property->value || property_value(properties, property->name) != property->value)
            continue;
        buf_printf(out, "%s\n  %s=%s", n++ ? "," : "\nTBLPROPERTIES (", quoted_text(property->name),
                   quoted_text(property->value));
    }
    if (n)
        buf_printf(out, ")");
}

const char *spell_definition(const SqlTable *table)
{
    if (table->view)
        return table->passage->text.s;
    Buf out = {0};
    buf_printf(&out, "CREATE %sTABLE %s.%s", table->external ? "EXTERNAL " : "",
               quoted_name(table->database), quoted_name(table->name));
    put_declarations(&out, table->columns.item, data_width(table));
    if (table->comment)
        buf_printf(&out, "\nCOMMENT %s", quoted_text(table->comment));
    if (table->keys) {
        buf_printf(&out, "\nPARTITIONED BY ");
        put_declarations(&out, key_columns(table), table->keys);
    }
    if (table->serde)
        buf_printf(&out, "\nROW FORMAT SERDE %s", table->serde);
    if (table->stored_as)
        buf_printf(&out, "\nSTORED AS %s", table->stored_as);
    if (table->location)
        buf_printf(&out, "\nLOCATION %s", quoted_text(table->location));
    put_properties(&out, &table->properties);
    return out.s;
}
