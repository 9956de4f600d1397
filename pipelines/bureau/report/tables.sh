#!/usr/bin/env bash
# The report has nothing of this subject: it shows origins from the flows of the trips.
