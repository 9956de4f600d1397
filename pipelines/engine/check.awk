# Reads the names of the tables ("table NAME SCHEMA"), then what `make -p` prints, and names the file
# and line of each fault in the rules. The status is 1 if there is any.

function complain(place, fault) {
    printf "pipehouse: %s: %s\n", place, fault
    failed = 1
}

function exists(path,    line, found) {
    found = (getline line <path) >= 0
    close(path)
    return found
}

function table_of(word) {
    sub(/^(ods|empty|history)\//, "", word)
    sub(/\/.*/, "", word)
    return word
}

# The tables that a target stands for: itself, or those that its pattern matches.
function add_target(word, place, tables,    name, table, matched) {
    name = table_of(word)
    gsub(/%/, ".+", name)
    for (table in schema) {
        if (table !~ "^" name "$" || table ~ /^ods_/)
            continue
        if (word ~ /%/ && table in rule && folder_of(rule[table]) != folder_of(place))
            complain(place, "the table " table " also has a rule at " rule[table])
        rule[table] = place
        tables[table] = matched = 1
    }
    if (!matched)
        complain(place, "there is no schema " folder_of(place) "/" table_of(word) ".schema")
}

function folder_of(place) {
    sub(/\/.*/, "", place)
    return place
}

function add_input(word, place, tables, same_day,    input, table) {
    input = table_of(word)
    if (word ~ /\./ && !exists(word))
        complain(place, "there is no file " word)
    else if (word ~ /\.|\/settings$/ || input ~ /%/)
        return
    else if (!(input in schema))
        complain(place, "there is no table " input)
    else if (input ~ /^ods_/ && same_day && word !~ /^(ods|empty)\//)
        complain(place, "a raw table is written ods/" word)
    else if (same_day && word !~ /^empty\//)
        for (table in tables)
            inputs[table] = inputs[table] " " input
}

# Takes the calls of previous, history and last out of the prerequisites. Other expressions are
# passed over: only a day can tell what they stand for.
function take_calls(text, place, tables,    call, count, words) {
    while (match(text, /\$\([^()]*\)/)) {
        call = substr(text, RSTART + 2, RLENGTH - 3)
        text = substr(text, 1, RSTART - 1) "$" substr(text, RSTART + RLENGTH)
        count = split(call, words, / *, */)
        if (words[1] ~ /^call +(previous|history|last|next)$/ && words[count] !~ /\$/)
            add_input(words[count], place, tables, words[1] ~ /last/ && words[count] !~ /^ods_/)
    }
    return text
}

function check_rule(line, place, recipe,    tables, words, count, i, colon, script) {
    split("", tables)
    colon = index(line, ":")
    count = split(substr(line, 1, colon - 1), words, " ")
    for (i = 1; i <= count; i++)
        add_target(words[i], place, tables)
    count = split(take_calls(substr(line, colon + 1), place, tables), words, " ")
    for (i = 1; i <= count; i++)
        if (words[i] !~ /\$/)
            add_input(words[i], place, tables, 1)
    script = recipe
    sub(/.*\$\(call +build, */, "", script)
    sub(/[ ,)].*/, "", script)
    if (script !~ /\$/ && !exists(script))
        complain(place, "there is no script " script)
}

function visit(table, path,    words, count, i) {
    if (state[table] == "open")
        complain(rule[table], "the rules form a cycle: " substr(path, index(path, " " table " ") + 1) table)
    if (state[table] != "")
        return
    state[table] = "open"
    count = split(inputs[table], words, " ")
    for (i = 1; i <= count; i++)
        visit(words[i], path table " needs ")
    state[table] = "done"
}

$1 == "table" && NF == 3 {
    if ($2 in schema)
        complain($3 ":1", "the table " $2 " is also defined by " schema[$2])
    schema[$2] = $3
    order[++tables_known] = $2
    next
}

/^[^#\t]/ { last_rule = $0 }

/^#  recipe to execute \(from / {
    split($0, quoted, "'")
    line_number = $NF - 1 # of the rule, which stands above its recipe
    place = quoted[2] ":" line_number
}

/^\t.*\$\(call +build,/ && place != "" {
    check_rule(last_rule, place, $0)
    place = ""
}

END {
    for (n = 1; n <= tables_known; n++) {
        table = order[n]
        if (table ~ /^..._/ && table !~ /^ods_/ && !(table in rule))
            complain(schema[table] ":1", "no rule makes " table)
        visit(table, " ")
    }
    exit failed
}
