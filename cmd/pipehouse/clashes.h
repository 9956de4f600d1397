/* make reads the rules of the engine and of every subject as one file. This names what would let
 * one subject change another, or what make would misread, and then ends the program. */
#pragma once

void refuse_clashes(void);
