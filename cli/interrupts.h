/* Cleans up when the command is interrupted. */
#ifndef TN_CLI_INTERRUPTS_H
#define TN_CLI_INTERRUPTS_H

/* From now on, Ctrl+C and its kin delete the unfinished files and end the process at once, whatever
 * it is doing or waiting for. Call it before any thread is started. */
void tn_cli_catch_interrupts(void);

#endif
