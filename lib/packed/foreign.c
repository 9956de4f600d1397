#include "packed/foreign.h"

#define NOT_READ(format, remedy) format " files are not read: " remedy
#define UNPACK(format, command) NOT_READ(format, "unpack it with " command)
#define PACKED_TWICE(format) format " data lies inside another packing: unpack the file once"

/* A format is known by the first bytes of its files, or by the ending of their names. */
static const struct {
    const char *magic, *ending, *refusal;
} FORMATS[] = {
    {"PK\3\4", ".xlsx",
     NOT_READ("xlsx and zip", "unpack a zip file with unzip, and turn a workbook into text with "
                              "soffice --convert-to csv")},
    {"\xd0\xcf\x11\xe0", NULL, NOT_READ("xls", "turn it into text with soffice --convert-to csv")},
    {"\xff\6", ".sz", UNPACK("snappy", "snzip -d")},
    {"\x82SNAPPY", NULL, UNPACK("snappy", "snzip -d")},
    {NULL, ".snappy", UNPACK("snappy", "hadoop fs -text")},
    {NULL, ".lzo_deflate",
     UNPACK("lzo_deflate", "hadoop fs -text, or write lzop files, with LzopCodec")},
    {NULL, ".deflate", UNPACK("deflate", "hadoop fs -text")},
    {NULL, ".bz2", UNPACK("bzip2", "bzip2 -d")},
    {"\xfd\x37zXZ", ".xz", UNPACK("xz", "xz -d")},
    {NULL, ".lzma", UNPACK("lzma", "xz -d")},
    {"\x04\x22\x4d\x18", ".lz4", UNPACK("lz4", "lz4 -d")},
    {"\x1f\x9d", NULL, UNPACK("compress", "gzip -d")},
    {"7z\xbc\xaf", ".7z", UNPACK("7z", "7z x")},
    {"Rar!\x1a", ".rar", UNPACK("rar", "unrar x")},
    {"SEQ\6", NULL, "SequenceFiles are not read: unpack it with hadoop fs -text"},
    {"RCF\1", NULL, "RCFiles are not read: write Parquet, ORC or text"},
    {"Obj\1", ".avro", NOT_READ("Avro", "write Parquet, ORC or text")},
    {"PAR1\x15", ".parquet",
     "Parquet is read only from a whole file, not from a pipe or a cut one"},
    {NULL, ".orc", "ORC is read only from a whole file, not from a pipe or a cut one"},
    /* A Source unpacks these once, so here they can only be what it has unpacked. */
    {"\x1f\x8b", NULL, PACKED_TWICE("gzip")},
    {"\x89LZO", NULL, PACKED_TWICE("lzop")},
    {"\x28\xb5\x2f\xfd", NULL, PACKED_TWICE("zstd")},
};

const char *foreign_format(Str head, Str path)
{
    enum { TAR_MAGIC_AT = 256 };
    if (head.n > TAR_MAGIC_AT && str_starts(str_after(head, TAR_MAGIC_AT), STR("\0ustar")))
        return UNPACK("tar", "tar -xf");
    if (head.n > 4 && str_starts(str_after(head, 4), STR("1AY&SY")))
        path = STR(".bz2");
    for (size_t i = 0; head.n && i < COUNT(FORMATS); i++) {
        const char *magic = FORMATS[i].magic, *ending = FORMATS[i].ending;
        if ((magic && str_starts(head, str(magic))) || (ending && str_ends(path, str(ending))))
            return FORMATS[i].refusal;
    }
    return NULL;
}
