/* The pipelines: the user's folders, PIPELINES, and then the installed one. Of files that have the
 * same path, the first wins, as in PATH. Paths here begin with a subject's folder. */
#pragma once

#include "bytes/names.h"

const char *installed_at(void); /* the folder of bin, libexec and pipelines */
const char *working_folder(void);

/* Takes the value of PIPELINES, or the warehouse's own folder if that is empty. */
void choose_folders(const char *pipelines, const char *warehouse);
bool has_user_folders(void);

const char *find_pipeline_file(const char *path);            /* where it is, or NULL */
void list_pipeline_files(Names *paths, const char *pattern); /* of glob(3); sorted */
Str subject_of(const char *path);

/* Makes the working folder one that has all the pipelines, for make and the scripts. If the user
 * has any, that is a copy in the scratch folder. */
void enter_pipelines(const char *scratch);

const Names *overriding_files(void); /* the user's that hide ours; known once it is entered */
