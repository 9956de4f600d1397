/* With ENGINE=spark, a driver runs beside the build, and does the jobs that are sent to it through
 * a socket which all the build's processes inherit. */
#pragma once

void spark_start(void); /* ends the program if there is no Java or pyspark */
void spark_stop(void);
