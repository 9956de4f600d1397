/* The warehouse's own random key, which only its owner can read. It decides how counts are rounded,
 * so it never changes, and never leaves .state. */
#pragma once

const char *secret_path(void); /* the file is made on first use */
