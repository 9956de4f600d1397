#include "bytes/guard.h"

#include <pthread.h>
#include <unistd.h>

#include "bytes/array.h"
#include "bytes/listing.h"

typedef struct {
    dev_t device;
    ino_t inode;
} FileId;

static ARRAY(FileId) guarded;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void guard_file(const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return;
    pthread_mutex_lock(&lock);
    *ARRAY_PUSH(&guarded) = (FileId){status->st_dev, status->st_ino};
    pthread_mutex_unlock(&lock);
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
    bool is_input = false;
    pthread_mutex_lock(&lock);
    ARRAY_EACH (file, &guarded)
        is_input |= file->device == status.st_dev && file->inode == status.st_ino;
    pthread_mutex_unlock(&lock);
    if (is_input)
        die_usage("%s is an input, and would be overwritten",
                  strcmp(path, "-") == 0 ? "the file on standard output" : path);
}
