#include "spark.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "warehouse/lasting_memory.h"
#include "warehouse/process.h"

static int channel;
static pid_t driver;

void spark_start(void)
{
    int ends[2];
    char ready;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends))
        die_errno("cannot make a socket");
    driver = start_process();
    if (driver == 0) {
        Names words = {0};
        close(ends[0]);
        dup2(ends[1], STDIN_FILENO);
        close(ends[1]);
        names_split(&words, "bash engine/spark/drive.sh", ' ');
        become_program(&words);
    }
    close(ends[1]);
    channel = ends[0];
    if (read(channel, &ready, 1) != 1)
        die("nothing was built, since Spark's driver did not start");
    setenv("PIPEHOUSE_DRIVER", compose("%d", channel), 1);
}

void spark_stop(void)
{
    close(channel);
    waitpid(driver, NULL, 0);
}
