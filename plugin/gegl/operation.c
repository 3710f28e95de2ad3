/* It is a filter, though it reads no pixels. GIMP lays a source over the layer, so that a fourth
 * channel would act as opacity, and tells a source nothing of the layer's size or format. */
#include "plugin/gegl/operation.h"

#include "core/parallel/parallel-render.h"
#include "core/recipe/model/layers.h"
#include "plugin/gegl/values.h"

#include <glib/gi18n-lib.h>

#define OPERATION_NAME "tilenoise:noise"

enum { DEFAULT_SIDE = 512 };

typedef struct {
    GeglOperationFilter parent;
    TnValues values;
    bool unanswered; /* properties have changed, and others may have to follow */
    bool answering;  /* guards against re-entry */

    bool checked;             /* the values, for... */
    const Babl *input_format; /* ...this, which is NULL if there is no input */
    TnSettings *settings;     /* NULL if they are refused */
    char *problem;            /* and why */
    bool printed;             /* the problem, on standard error */
    TnPlan *plan;             /* NULL until pixels are wanted */
} TnOperation;

typedef struct {
    GeglOperationFilterClass parent;
} TnOperationClass;

GType tn_operation_get_type(void);
G_DEFINE_DYNAMIC_TYPE(TnOperation, tn_operation, GEGL_TYPE_OPERATION_FILTER)

static void tn_operation_init(TnOperation *self)
{
    tn_values_init(&self->values);
}

static void forget_settings(TnOperation *self)
{
    g_clear_pointer(&self->settings, tn_settings_unref);
    g_clear_pointer(&self->problem, g_free);
    g_clear_pointer(&self->plan, tn_plan_free);
    self->printed = false;
}

static void finalize(GObject *object)
{
    TnOperation *self = (TnOperation *)object;
    forget_settings(self);
    tn_values_clear(&self->values);
    G_OBJECT_CLASS(tn_operation_parent_class)->finalize(object);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property)
{
    (void)property;
    TnOperation *self = (TnOperation *)object;
    if (!tn_values_set(&self->values, tn_property_home((int)id), value))
        return;
    self->unanswered = true;
    if (id != TN_PROPERTY_PAGE && id != TN_PROPERTY_RECIPE_ERROR && id < TN_PROPERTY_HAS_RECIPE)
        self->checked = false;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property)
{
    (void)property;
    g_value_copy(&((TnOperation *)object)->values.of[tn_property_home((int)id)], value);
}

/* NULL if there is no input, or it has no edges. */
static const GeglRectangle *input_box(GeglOperation *operation)
{
    const GeglRectangle *box = gegl_operation_source_get_bounding_box(operation, "input");
    return box && !gegl_rectangle_is_empty(box) && !gegl_rectangle_is_infinite_plane(box) ? box
                                                                                          : NULL;
}

static GeglRectangle tile_box(GeglOperation *operation)
{
    const GValue *values = ((TnOperation *)operation)->values.of;
    const GeglRectangle *input = input_box(operation);
    GeglRectangle tile = input ? *input : (GeglRectangle){0, 0, DEFAULT_SIDE, DEFAULT_SIDE};
    if (g_value_get_int(&values[TN_PROPERTY_WIDTH]) > 0) {
        tile.x = 0;
        tile.width = g_value_get_int(&values[TN_PROPERTY_WIDTH]);
    }
    if (g_value_get_int(&values[TN_PROPERTY_HEIGHT]) > 0) {
        tile.y = 0;
        tile.height = g_value_get_int(&values[TN_PROPERTY_HEIGHT]);
    }
    return tile;
}

static GeglRectangle get_bounding_box(GeglOperation *operation)
{
    const GeglRectangle *input = input_box(operation);
    return input ? *input : tile_box(operation);
}

static bool input_is(const TnOperation *self, BablModelFlag flag)
{
    return self->input_format && (babl_get_model_flags(self->input_format) & flag);
}

static bool resolve(TnOperation *self, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_values_to_recipe(&self->values, error);
    if (!recipe)
        return false;
    /* Only for its default, the height. GIMP turns any other output gray. */
    bool gray = input_is(self, BABL_MODEL_FLAG_GRAY) && !tn_recipe_is_plain(recipe) &&
                !tn_recipe_is_set(recipe, TN_WHOLE_RECIPE, TN_SETTING(OUTPUT));
    const TnSettings *settings = self->settings =
        tn_recipe_resolve(recipe, (TnDestination){.gray = gray}, error);
    if (!settings)
        return false;

    for (int i = 0; i < settings->layer_count; i++)
        if (tn_layer_reads_picture(&settings->layers[i]))
            return tn_refuse(
                error, _("This filter cannot read pictures (type=input or stamp=picture). Use the "
                         "Tileable Noise dialog or the tilenoise command."));
    if (tn_map_channels(&settings->map) == 4 && self->input_format &&
        !input_is(self, BABL_MODEL_FLAG_ALPHA))
        return tn_refuse(error, _("This output has four channels. Add an alpha channel to the "
                                  "layer, or choose another output."));
    return true;
}

/* Quick, since it runs for every change. Fitting the range waits until pixels are wanted. */
static void check_values(TnOperation *self)
{
    GeglOperation *operation = GEGL_OPERATION(self);
    const Babl *format =
        input_box(operation) ? gegl_operation_get_source_format(operation, "input") : NULL;
    if (self->checked && format == self->input_format)
        return;
    forget_settings(self);
    self->checked = true;
    self->input_format = format;

    g_autoptr(GError) error = NULL;
    if (resolve(self, &error))
        return;
    g_clear_pointer(&self->settings, tn_settings_unref);
    self->problem = g_strdup(error->message);
}

/* Colors are sRGB. Data takes the layer's own space and curve, so that it is stored unchanged. */
static const Babl *output_format(const TnOperation *self)
{
    if (!self->settings)
        return self->input_format ? self->input_format : babl_format("R'G'B'A float");

    bool is_color = tn_map_kind(self->settings->map.output)->is_color;
    bool is_linear = g_value_get_boolean(&self->values.of[TN_PROPERTY_LINEAR]) ||
                     input_is(self, BABL_MODEL_FLAG_LINEAR);
    const char *curve = is_color                                     ? "'"
                        : is_linear                                  ? ""
                        : input_is(self, BABL_MODEL_FLAG_PERCEPTUAL) ? "~"
                                                                     : "'";
    int channels = tn_map_channels(&self->settings->map);
    g_autofree char *name = channels == 1 ? g_strdup_printf("Y%s float", curve)
                                          : g_strdup_printf("R%sG%sB%s%s float", curve, curve,
                                                            curve, channels == 4 ? "A" : "");
    return babl_format_with_space(name, is_color ? NULL : self->input_format);
}

static void prepare(GeglOperation *operation)
{
    TnOperation *self = (TnOperation *)operation;
    check_values(self);
    gegl_operation_set_format(operation, "output", output_format(self));
}

/* Not in set_property() or prepare(), which may run under the node's lock, where setting a property
 * deadlocks. */
static void dispatch_properties_changed(GObject *object, guint count, GParamSpec **changed)
{
    TnOperation *self = (TnOperation *)object;
    G_OBJECT_CLASS(tn_operation_parent_class)->dispatch_properties_changed(object, count, changed);
    if (!self->unanswered || self->answering || !GEGL_OPERATION(self)->node)
        return;

    self->answering = true;
    tn_values_answer(&self->values, object);
    check_values(self);
    tn_values_report(&self->values, object, self->problem);
    self->unanswered = false;
    self->answering = false;
}

/* The input is needed only if the settings are refused. */
static GeglRectangle get_required_for_output(GeglOperation *operation, const char *pad,
                                             const GeglRectangle *wanted)
{
    (void)pad;
    return ((TnOperation *)operation)->settings ? (GeglRectangle){0} : *wanted;
}

typedef struct {
    GeglBuffer *buffer;
    const Babl *format;
    GeglRectangle tile;
} Output;

static bool store_chunk(const TnBox *box, const TnPixels *pixels, void *data, GError **error)
{
    (void)error;
    const Output *output = data;
    GeglRectangle area = {output->tile.x + box->x, output->tile.y + box->y, box->width,
                          box->height};
    gegl_buffer_set(output->buffer, &area, 0, output->format, pixels->data, (int)pixels->stride);
    return true;
}

/* Along one axis, maps a range of the repeated picture to the part of the tile that holds it. */
static void fold(int *start, int *length, int period)
{
    *start = (*start % period + period) % period;
    if (*start + *length > period) {
        *start = 0;
        *length = period;
    }
}

typedef struct {
    GeglOperation *operation;
    gint64 show_from; /* so that a quick plan makes no flicker */
    bool shown;
} Progress;

/* GIMP begins to show progress at 0, and ends at 1. */
static void show_progress(double fraction, void *data)
{
    Progress *progress = data;
    if (g_get_monotonic_time() < progress->show_from)
        return;
    if (!progress->shown)
        gegl_operation_progress(progress->operation, 0, "");
    progress->shown = true;
    gegl_operation_progress(progress->operation, CLAMP(fraction, 0.01, 0.99), "");
}

/* GEGL has no way to cancel work within process(), and GIMP keeps whatever that returns. */
static TnPlan *make_plan(TnOperation *self, const TnFrame *frame, GError **error)
{
    Progress progress = {GEGL_OPERATION(self), g_get_monotonic_time() + G_USEC_PER_SEC / 4, false};
    TnJob job = {.progress = show_progress, .progress_data = &progress};
    TnPlan *plan = tn_parallel_plan(self->settings, frame, NULL, &job, error);
    if (progress.shown)
        gegl_operation_progress(progress.operation, 1, "");
    return plan;
}

static bool render(TnOperation *self, GeglBuffer *buffer, const GeglRectangle *wanted,
                   GError **error)
{
    GeglRectangle tile = tile_box(GEGL_OPERATION(self));
    TnFrame frame = {.width = tile.width, .height = tile.height};
    if (self->plan && (tn_plan_frame(self->plan)->width != frame.width ||
                       tn_plan_frame(self->plan)->height != frame.height))
        g_clear_pointer(&self->plan, tn_plan_free);
    if (!self->plan)
        self->plan = make_plan(self, &frame, error);
    if (!self->plan)
        return false;

    TnBox box = {wanted->x - tile.x, wanted->y - tile.y, wanted->width, wanted->height, 0};
    fold(&box.x, &box.width, tile.width);
    fold(&box.y, &box.height, tile.height);
    const Babl *format = output_format(self);
    g_autoptr(GObject) repeated =
        gegl_rectangle_contains(&tile, wanted) ? NULL : G_OBJECT(gegl_buffer_new(&tile, format));
    Output output = {repeated ? GEGL_BUFFER(repeated) : buffer, format, tile};
    if (!tn_parallel_stream(self->plan, &box, 1, &(TnSample){TN_SAMPLE_FLOAT}, store_chunk, &output,
                            &(TnJob){0}, error))
        return false;
    if (repeated)
        gegl_buffer_copy(output.buffer, wanted, GEGL_ABYSS_LOOP, buffer, wanted);
    return true;
}

/* Refused settings leave the input as it is. */
static gboolean process(GeglOperation *operation, GeglOperationContext *context, const char *pad,
                        const GeglRectangle *wanted, int level)
{
    (void)level;
    TnOperation *self = (TnOperation *)operation;
    g_autoptr(GError) error = NULL;
    if (self->settings &&
        render(self, gegl_operation_context_get_target(context, pad), wanted, &error))
        return TRUE;

    /* Not sooner: properties arrive one by one, and may disagree until the last is in. */
    if (!self->printed)
        g_printerr(OPERATION_NAME ": %s\n", error ? error->message : self->problem);
    self->printed = true;
    GObject *input = gegl_operation_context_get_object(context, "input");
    if (self->input_format && input)
        gegl_operation_context_set_object(context, pad, input);
    else
        gegl_buffer_clear(gegl_operation_context_get_target(context, pad), wanted);
    return TRUE;
}

static void tn_operation_class_init(TnOperationClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->finalize = finalize;
    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->dispatch_properties_changed = dispatch_properties_changed;
    tn_properties_install(object_class);

    GeglOperationClass *operation_class = GEGL_OPERATION_CLASS(class);
    operation_class->prepare = prepare;
    operation_class->get_bounding_box = get_bounding_box;
    operation_class->get_required_for_output = get_required_for_output;
    operation_class->process = process;
    operation_class->threaded = FALSE; /* the render has its own threads */
    /* clang-format off */
    gegl_operation_class_set_keys(operation_class,
        "name", OPERATION_NAME,
        "title", _("Tileable Noise"),
        "description", _("Render noise, stones and clouds that tile seamlessly"),
        "categories", "render",
        "position-dependent", "true",
        "license", "GPL3+",
        "gimp:menu-path", "<Image>/Filters/Render/Noise",
        "gimp:menu-label", _("Tileable Noise as Live Filter..."),
        NULL);
    /* clang-format on */
}

static void tn_operation_class_finalize(TnOperationClass *class)
{
    (void)class;
}

void tn_operation_register(GTypeModule *module)
{
    tn_operation_register_type(module);
}
