/* Holds every stored file against its manifest. Says what is wrong, and is then false. */
#pragma once

#include <stdbool.h>

bool verify(void);
