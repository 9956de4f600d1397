load ../suite

offsets() {
    od -An -v -w8 -tu8 --endian=big "$1" | tr -d ' '
}

@test "lzop reads what it packs: text, noise, nothing, and whole blocks" {
    seq 200000 >text
    gzip <text >noise
    touch nothing
    head -c $((12 * 262144)) /dev/zero >whole
    given '' lzopack --threads 1 text noise nothing whole
    expect 0 ''
    for file in text noise nothing whole; do
        lzop -tq $file.lzo
        lzop -dc $file.lzo | cmp - $file
    done
    [ "$(wc -c <text.lzo)" -lt "$(wc -c <text)" ]
    [ "$(wc -c <nothing.lzo.index)" = 0 ]
}

@test "the bytes do not depend on threads, name, time or the way in" {
    seq 1000000 >a
    cp a b && touch -d 2001-01-01 b
    lzopack --threads 1 a
    lzopack --threads 3 b
    cmp a.lzo b.lzo
    cmp a.lzo.index b.lzo.index
    seq 1000000 | lzopack | cmp - a.lzo
}

@test "the index points at each block's length, and --index finds the same" {
    seq 100000 >a # 588,895 bytes
    lzopack a
    lengths=$(for at in $(offsets a.lzo.index); do od -An -j "$at" -N4 -tu4 --endian=big a.lzo; done)
    [ "${lengths// /}" = $'262144\n262144\n64607' ]
    mv a.lzo.index packed
    lzopack --index a.lzo
    cmp packed a.lzo.index
}

@test "the index of a file from Hadoop has the known offsets" {
    needs_test_data lzo
    cp "$DATA/lzo/100000.txt.lzo" a.lzo
    lzopack --index a.lzo
    given '' offsets a.lzo.index
    expect 0 '48\n158075\n309745\n'
}

@test "a cut or foreign file gets no index" {
    seq 1000 | lzopack | head -c -4 >cut.lzo
    given '' lzopack --index cut.lzo
    expect 1 '' 'cut.lzo: lzop data is cut short'
    seq 1000 >text.lzo
    given '' lzopack --index text.lzo
    expect 1 '' 'text.lzo: this is not an lzop file'
    [ "$(echo ./*.lzo*)" = './cut.lzo ./text.lzo' ]
}

@test "--remove leaves the packed files, as private as the original, and no tally" {
    mkdir tally
    seq 10 >a && chmod 640 a
    PIPEHOUSE_TALLY=tally lzopack --remove a
    given '' stat -c '%n %a' a*
    expect 0 'a.lzo 640\na.lzo.index 640\n'
    rmdir tally
}

@test "a write that fails leaves everything as it was" {
    mkdir work && cd work
    seq 10 >a && lzopack a
    seq 200000 >a
    before=$(cksum ./*)
    given '' bash -c 'ulimit -f 100 && lzopack --remove a'
    expect 1 '' 'cannot write a.lzo: File too large'
    [ "$(cksum ./*)" = "$before" ]
}

@test "misuse and missing files are refused" {
    given '' lzopack --index
    expect 2 '' 'need a FILE'
    given '' lzopack --index --remove a
    expect 2 '' 'does not go with'
    given '' lzopack a.lzo
    expect 2 '' 'packed already'
    given '' lzopack a
    expect 1 '' 'a: No such file'
}
