# Reads the rules of the engine and of every subject, which make reads as one file, and names what
# would make one subject change another. The status is 1 if there is any.

function complain(fault) {
    printf "pipehouse: %s:%d: %s\n", file, FNR, fault
    failed = 1
}

FNR == 1 {
    file = subject = substr(FILENAME, 3)
    sub("/.*", "", subject)
    continued = 0
    if (subject !~ /^[A-Za-z0-9_-]+$/)
        complain("a subject's name may have only letters, digits, _ and -")
    if (/\r$/)
        complain("it has Windows line ends, which make cannot read. Save it with Unix line ends")
}

!continued && /^ *((override|export|private) +)*(define +[^ ]+|[^ \t#:=+?!$]+ *(:*|[?!])=)/ {
    name = $0
    sub(/^ *((override|export|private|define) +)*/, "", name)
    sub(/[ :?!=].*/, "", name)
    if (name in owner && owner[name] != subject) {
        if (subject == "engine")
            printf "pipehouse: %s: the variable %s is the engine's. Give it another name\n", place[name], name
        else
            complain("the variable " name " is also set at " place[name] ". Call it " subject "." name)
        failed = 1
    }
    owner[name] = subject
    place[name] = file ":" FNR
}

!continued && /^ +\$\(call +build,/ {
    complain("the line below a rule must begin with a tab, and this one begins with spaces")
}

{ continued = /\\$/ }

END { exit failed }
