# Inputs that the targets in tests/fuzz have found.
load suite

@test "a character cut short by its line's end does not excuse stray bytes on the next line" {
    for scan in portable avx2 avx512; do
        for padding in 1 59 60 61 62 63; do
            PIPEHOUSE_SCAN=$scan given "a\n%0${padding}d\xf0\n\xb0\xb0\n\xf0\n+\xb0\nok\n" tsv-union --rejects bad
            expect 0 'a\nok\n'
            [ "$(grep -c 'not UTF-8' bad)" = 4 ]
        done
    done
}
