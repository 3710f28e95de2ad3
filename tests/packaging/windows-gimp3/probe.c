/* The probe of tests/ui, on a port of this machine, since Wine has no Unix sockets. */
#include <gtk/gtk.h>

/* A name that is no number, as that of the probe's second socket, gets any free port. */
static GSocketAddress *loopback_address(const char *name)
{
    guint64 port = 0;
    g_ascii_string_to_unsigned(name, 10, 1, G_MAXUINT16, &port, NULL);
    return g_inet_socket_address_new_from_string("127.0.0.1", port);
}

#define g_unix_socket_address_new loopback_address
#include "tests/ui/probe.c" // NOLINT(bugprone-suspicious-include)
