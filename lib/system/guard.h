/* Keeps a command from writing over what it reads. Files are told apart by device and inode, so
 * links and other spellings of a path do not hide them. Any thread may call these. */
#pragma once

#include <sys/stat.h>

void guard_file(const struct stat *status);

/* The files that an operand stands for. "-" is standard input. */
void guard_operand(const char *path);

/* A path that names a guarded file is misuse. "-" is standard output. */
void refuse_overwrite(const char *path);
