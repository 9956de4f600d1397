#include "system/guard.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/buf.h"
#include "system/listing.h"

static Names guarded; /* by identity */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The same under each of a file's paths. The caller owns it. */
static char *identity(const struct stat *status)
{
    return format("%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

void guard_file(const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return;
    char *file = identity(status);
    pthread_mutex_lock(&lock);
    names_add_new(&guarded, str(file));
    pthread_mutex_unlock(&lock);
    free(file);
}

static bool look_up(const char *path, int standard, struct stat *status)
{
    return (strcmp(path, "-") == 0 ? fstat(standard, status) : stat(path, status)) == 0;
}

void guard_operand(const char *path)
{
    Names files = {0};
    struct stat status;
    list_data_files(&files, path);
    for (size_t i = 0; i < files.n; i++)
        if (look_up(files.name[i], STDIN_FILENO, &status))
            guard_file(&status);
    names_free(&files);
}

void refuse_overwrite(const char *path)
{
    struct stat status;
    if (!look_up(path, STDOUT_FILENO, &status))
        return;
    char *file = identity(&status);
    pthread_mutex_lock(&lock);
    bool is_input = names_find(&guarded, str(file)) != NOT_FOUND;
    pthread_mutex_unlock(&lock);
    free(file);
    if (is_input)
        die_usage("%s is an input, and would be overwritten",
                  strcmp(path, "-") == 0 ? "the file on standard output" : path);
}
