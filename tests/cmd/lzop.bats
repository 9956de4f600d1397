# The reader's unpacking of lzop and gzip data.
load ../suite

unpack() {
    tsv-union --input-columns line --omit-header "$@"
}

# member FLAGS BLOCKS: an lzop file with the header of Hadoop's LzopCodec; both are in hex.
member() {
    python3 - "$@" <<'END'
import sys, zlib
header = bytes.fromhex(f"1010 20a0 0940 01 05 {sys.argv[1]} 000081a4 00000000 00000000 00")
sys.stdout.buffer.write(
    b"\x89LZO\0\r\n\x1a\n" + header + zlib.adler32(header).to_bytes(4, "big") + bytes.fromhex(sys.argv[2])
)
END
}

@test "the files of hadoop-lzo unpack to their text, and the cut one fails" {
    needs_test_data lzo
    for lines in 0 100 1000 100000; do
        unpack "$DATA/lzo/$lines.txt.lzo" >out
        cmp out "$DATA/lzo/$lines.txt"
    done
    run -1 --separate-stderr unpack "$DATA/lzo/100000-truncated.txt.lzo"
    # shellcheck disable=SC2154
    [[ $stderr == *'lzop data is cut short'* ]]
}

@test "every method and checksum of lzop is read, from a file or a pipe, with threads" {
    seq 100000 >text
    for option in -1 -3 -9 --crc32 -F; do
        lzop $option -c text >packed
        unpack --threads 3 packed | cmp - text
        seq 100000 | lzop $option | unpack | cmp - text
    done
}

@test "Hadoop's header, with no name and no checksums, is read, and a line may span blocks" {
    # A stored block, then one that LZO1X holds as 4 literals, a copy of 8 and the end mark.
    member 00000000 '00000003 00000003 610a62  0000000c 0000000a 15 78797a0a ec00 110000  00000000' >a
    given '' unpack a
    expect 0 'a\nbxyz\nxyz\nxyz\n'
}

@test "concatenated members are one file" {
    { echo a | lzop && lzop </dev/null && echo b | lzop --crc32; } >a.lzo
    { echo c | gzip && echo d | gzip; } >b.gz
    given '' unpack a.lzo b.gz
    expect 0 'a\nb\nc\nd\n'
}

@test "a file less its last 4 bytes fails, even with --rejects" {
    for packer in lzop gzip; do
        echo a | $packer | head -c -4 >short
        given '' unpack --rejects bad short
        expect 1 'a\n' "short: $packer data is cut short"
    done
}

@test "a block that claims 4 GB is refused unread" {
    member 00000000 'ffffffff ffffffff 00' >a
    given '' unpack a
    expect 1 '' 'lzop block claims more than the limit of 64 MiB'
}

@test "damage is named" {
    member 00000001 '00000002 00000002 00000000 610a 00000000' >a
    given '' unpack a
    expect 1 '' 'lzop block fails its checksum'
    member 00000000 '00000100 00000002 ffff 00000000' >a
    given '' unpack a
    expect 1 '' 'lzop block is damaged'
    { echo a | lzop && echo more; } >a
    given '' unpack a
    expect 1 'a\n' 'followed by something else'
}

@test "filters, multipart files and lzo_deflate are refused by name" {
    seq 10 | lzop --filter=1 >a
    given '' unpack a
    expect 1 '' 'filters'
    member 00000400 00000000 >a
    given '' unpack a
    expect 1 '' 'multipart'
    echo x >a.lzo_deflate
    given '' unpack a.lzo_deflate
    expect 1 '' 'lzo_deflate files are not read'
}
