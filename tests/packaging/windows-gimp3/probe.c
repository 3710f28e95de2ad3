/* The probe of tests/ui, on a port of this machine, since Wine has no Unix sockets. */
#include <gtk/gtk.h>

#define g_unix_socket_address_new(port)                                                            \
    g_inet_socket_address_new_from_string("127.0.0.1", g_ascii_strtoull(port, NULL, 10))
#include "tests/ui/probe.c" // NOLINT(bugprone-suspicious-include)
