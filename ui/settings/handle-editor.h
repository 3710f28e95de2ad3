/* A drawing area with draggable handles, shared by the gradient and curve editors. A click on empty
 * space adds a handle, and dragging one far off removes it. */
#ifndef TN_HANDLE_EDITOR_H
#define TN_HANDLE_EDITOR_H

#include "ui/widgets.h"

/* From 0 to 1 within the handle editor's margin; y runs upward. */
typedef struct {
    double x, y;
} TnHandlePosition;

typedef struct {
    int (*count)(void *data);
    TnHandlePosition (*position_of)(void *data, int handle);
    /* Both give the handle's index afterward; `add` gives -1 if there is no room. */
    int (*add)(void *data, TnHandlePosition position);
    int (*move)(void *data, int handle, TnHandlePosition position);
    void (*remove)(void *data, int handle); /* may refuse */
    /* Called when the selection has moved, and for a double click or Enter. Both may be NULL. */
    void (*selected)(void *data);
    void (*open)(void *data);
    bool horizontal; /* only x counts */
} TnHandleOps;

typedef struct {
    GtkWidget *area;
    TnModel *model;
    const TnHandleOps *ops;
    void *data;
    int selected;
    bool dragging;
    double grip[2]; /* from the handle to the pointer, in pixels */
} TnHandleEditor;

enum { TN_HANDLE_MARGIN = 7 };

/* `editor` must last as long as its area. Each drag is one step of the model's undo. */
void tn_handle_editor_init(TnHandleEditor *editor, TnModel *model, const TnHandleOps *ops,
                           void *data);

/* The size within the margin, in pixels. */
void tn_handle_editor_size(const TnHandleEditor *editor, double *width, double *height);

/* Fills the path of a handle with the source, and outlines it. */
void tn_handle_editor_paint_handle(const TnHandleEditor *editor, cairo_t *cr, int handle);

#endif
