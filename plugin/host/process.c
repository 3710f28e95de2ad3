#include "plugin/host/process.h"

#ifdef _WIN32
#include <windows.h>

int tn_process_id(void)
{
    return (int)GetCurrentProcessId();
}

bool tn_process_is_running(int id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process)
        return false;
    bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}
#else
#include <signal.h>
#include <unistd.h>

int tn_process_id(void)
{
    return getpid();
}

bool tn_process_is_running(int id)
{
    return id > 0 && kill(id, 0) == 0;
}
#endif
