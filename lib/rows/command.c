#include "rows/command.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/array.h"
#include "rows/storing.h"
#include "system/guard.h"
#include "system/machine.h"
#include "values/timezone.h"

enum { MOST_THREADS = 256, BYTES_PER_THREAD = 6 << 20 }; /* its blocks, as a rule */
enum { BYTES_OF_PROGRAM = 2 << 20 };

static void print_help(const Command *command, const Option *options)
{
    const char *lead = "usage:";
    for (Str rest = str(command->synopsis), form; str_cut(&rest, '\n', &form); lead = "      ")
        printf("%s %s %.*s\n", lead, command->name, SHOW(form));
    printf("%s\n\n", command->about);
    options_describe(options, stdout);
    printf("\nSee %s(1).\n", command->name);
}

/* A build hands its commands their shares through the environment. */
static void take_environment(const char *variable, Option option)
{
    const char *value = getenv(variable);
    if (value && *value)
        option.take(&option, value);
}

void settle_resources(size_t *threads, size_t *memory)
{
    size_t cores = machine_cores(), share = machine_memory() / 4;
    take_environment("PIPEHOUSE_THREADS",
                     (Option){"threads", .take = take_count, .target = &cores});
    take_environment("PIPEHOUSE_MEMORY", (Option){"memory", .take = take_size, .target = &share});
    if (!*memory)
        *memory = share;
    size_t affordable = GREATER(*memory / 4 / BYTES_PER_THREAD, 1);
    if (!*threads)
        *threads = LESSER(cores ? cores : machine_cores(), affordable);
    *threads = LESSER(*threads, MOST_THREADS);
    *memory -= LESSER(BYTES_OF_PROGRAM + *threads * BYTES_PER_THREAD, *memory / 2);
}

static void take_transform(const Option *option, const char *argument)
{
    Command *command = option->target;
    names_split(&command->dialect.columns, argument, ',');
    command->dialect.format = FORMAT_HIVE;
    command->dialect.transform = command->raw_output = command->omit_header = true;
}

static void take_threads(const Option *option, const char *argument)
{
    take_count(option, argument);
    if (*(size_t *)option->target == 0)
        die_usage("--threads takes a number from 1");
}

void command_parse(Command *command, const Option *options, int argc, char **argv)
{
    bool help = false, version = false;
    const char *rejects = NULL;
    const Option shared[] = {
        {"input-columns", "A,B,...", "the input has these columns and no header", take_list,
         &command->dialect.columns, SHARES_COLUMNS},
        {"omit-header", NULL, "write no header", take_flag, &command->omit_header, SHARES_OUTPUT},
        {"transform", "A,B,...", "as Hive's TRANSFORM: no header, no escapes", take_transform,
         command, SHARES_COLUMNS},
        {"encoding", "NAME", "the input's encoding, if not UTF-8", take_text,
         &command->dialect.encoding, SHARES_INPUT},
        {"rejects", "FILE", "write bad rows there and go on", take_text, &rejects, SHARES_INPUT},
        {"threads", "N", "work with N threads (one a core)", take_threads, &command->threads,
         SHARES_THREADS},
        {"memory", "SIZE", "stay within SIZE (a quarter of the machine's)", take_size,
         &command->memory, SHARES_THREADS},
        {"then", "FILTER", "hand the rows to this filter, whose options follow", NULL, NULL,
         SHARES_THEN},
        {"help", NULL, "print this", take_flag, &help, 0},
        {"version", NULL, "print the version", take_flag, &version, 0},
    };
    ARRAY(Option) all = {0};
    for (; options && options->name; options++)
        *ARRAY_PUSH(&all) = *options;
    for (size_t i = 0; i < COUNT(shared); i++)
        if (!((unsigned)shared[i].tag & ~command->shares))
            *ARRAY_PUSH(&all) = shared[i];
    *ARRAY_PUSH(&all) = (Option){0};

    program_name = command->name;
    signal(SIGXFSZ, SIG_IGN); /* a write that fails says why */
    command->rest = options_parse(all.item, argc, argv, &command->operands);
    if (help)
        print_help(command, all.item);
    else if (version)
        printf("%s (pipehouse) %s\n", command->name, PIPEHOUSE_VERSION);
    if ((help || version) && fclose(stdout))
        die_errno("cannot write standard output");
    ARRAY_FREE(&all);
    if (help || version)
        exit(0);
    if (names_repeat(&command->dialect.columns))
        die_usage("column %s is named twice", names_repeat(&command->dialect.columns));
    if (!(command->shares & SHARES_THREADS))
        command->threads = 1;
    else if (!(command->shares & SHARES_THEN))
        settle_resources(&command->threads, &command->memory);
    const char *zone = getenv("TIME_ZONE");
    if (command->shares & SHARES_INPUT && zone && *zone)
        timezone_choose(zone);
    for (size_t i = 0; rejects && i < command->operands.n; i++)
        guard_operand(command->operands.name[i]); /* another table may be read before them */
    if (command->shares & ~(unsigned)SHARES_THREADS)
        tally_open(&command->tally, rejects);
}

Reader *command_input(Command *command)
{
    command->reader = reader_open(&command->operands, &command->dialect);
    command->reader->helpers = command->threads - 1;
    command->reader->helper_memory = command->memory / 4 / command->threads;
    command->tally.from_files = command->reader->from_files;
    return command->reader;
}

/* The lines of a sample cannot be fetched from a packed file, and only slowly from the disk. */
static void store_as_asked(Command *command, Writer *writer)
{
    enum { MOST_WAITING = 24 << 20, MEMORY_PER_SHIPMENT = 16 << 20 };
    Storing storing = storing_of(writer->fd);
    if (storing.packing != PACKING_NONE)
        writer_pack(writer, storing.packing, command->threads);
    if (storing.is_unread && command->outputs < command->memory / MEMORY_PER_SHIPMENT) {
        if (!command->courier)
            command->courier = courier_new(LESSER(command->memory / 16, MOST_WAITING));
        writer_ship(writer, command->courier);
    }
    if (storing.is_sampled && (writer->packed || writer->shipment))
        writer->excerpt = allocate(1, sizeof *writer->excerpt);
}

Writer *command_output(Command *command, const char *path, const Names *columns)
{
    if (columns && names_repeat(columns))
        die_usage("the output would have two columns named %s", names_repeat(columns));
    if (columns && columns->n > MAX_COLUMNS)
        die("the output would have more than the limit of %d columns", MAX_COLUMNS);
    command->writers = reallocate(command->writers, command->outputs + 1, sizeof(Writer *));
    if (!path)
        return command->writers[command->outputs++] = NULL;
    refuse_overwrite(path);
    Writer *writer = writer_open(path);
    writer->raw = command->raw_output;
    if (command->tally.path)
        writer_keep(writer);
    if (writer->digest)
        store_as_asked(command, writer);
    if (columns && !command->omit_header)
        writer_header(writer, columns);
    return command->writers[command->outputs++] = writer;
}

void command_close(Command *command)
{
    program_name = command->name;
    for (size_t i = 0; i < command->outputs; i++)
        if (command->writers[i])
            tally_close_writer(&command->tally, command->writers[i]);
    if (command->courier)
        courier_free(command->courier);
    tally_close(&command->tally);
}

void command_finish(Command *command)
{
    command_close(command);
    exit(0);
}
