/* The pipelines: the user's folders, PIPELINES, and then the installed one. Of files that have the
 * same path, the first wins, as in PATH. Paths here begin with a subject's folder. */
#pragma once

#include "bytes/names.h"

const char *installed_at(void); /* the folder of bin, libexec and pipelines */
const char *working_folder(void);

/* Takes the value of PIPELINES, or the warehouse's own folder if that is empty. */
void choose_folders(const char *pipelines, const char *warehouse);

/* Takes the value of SUBJECTS. From then on the other subjects' folders are not seen, but for those
 * that a chosen one names in a line "SUBJECT.uses := ..." of its rules. */
void choose_subjects(const char *subjects);

bool pipelines_need_copy(void); /* they are not just the installed ones */

const char *find_pipeline_file(const char *path);            /* where it is, or NULL */
void list_pipeline_files(Names *paths, const char *pattern); /* of glob(3); sorted */
void list_subjects(Names *subjects);
Str subject_of(const char *path);

/* Makes the working folder one that has all the pipelines, for make and the scripts. That may be
 * a copy in the scratch folder. */
void enter_pipelines(const char *scratch);

const Names *overriding_files(void); /* the user's that hide ours; known once it is entered */
