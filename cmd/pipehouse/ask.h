/* pipehouse ask QUESTION [WORD...]: what rules and tasks want to know of the warehouse. They call
 * it with the settings in their environment. pipehouse-subjects(7) lists the questions that
 * users may rely on. */
#pragma once

#include <stdbool.h>

bool ask(char **words);
