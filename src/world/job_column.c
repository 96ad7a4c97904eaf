// The jobs that survey a whole column: its span, then its sky heights.
#include "base/callback.h"
#include "world/job.h"

static karst_span clip_span(karst_span span, const karst_world_desc *desc) {
    const karst_box map = generated_box(desc);
    span.bottom = clamp_i32(span.bottom, map.min.y, map.max.y);
    span.top = clamp_i32(span.top, map.min.y, map.max.y);
    span.solid_below = span.solid_below && span.bottom > map.min.y;
    if (span.bottom >= span.top && !span.solid_below) {
        span.bottom = span.top = chunk_of(map.min.y) * KARST_CHUNK_SIZE;
    }
    return span;
}

// Widens a span so that a chunk which lies outside it does so with its ground's border too.
static karst_span allow_for_border(karst_span span) {
    if (span.bottom < span.top || span.solid_below) {
        span.bottom -= 2;
        span.top += 1;
    }
    return span;
}

karst_result karst_job_bound(const job_context *context, job *work) {
    const karst_world_desc *desc = context->desc;
    karst_span span = {desc->map.min.y, desc->map.max.y, false};
    const karst_box own =
        box_of_chunk((karst_int3){work->chunk.x, chunk_of(span.bottom), work->chunk.z});
    if (box_is_empty(box_intersection(own, generated_box(desc)))) {
        span.top = span.bottom;
    } else if (desc->generator.bound) {
        // With the border, what is solid below the span is also hidden from the sides.
        karst_box box = with_ground_border(own);
        box.min.y = desc->map.min.y;
        box.max.y = desc->map.max.y;
        box = box_intersection(box, desc->map);
        const karst_region region = {box.min, box_size(box), 1};
        const double start = karst_job_clock();
        TRY_CALLBACK("the generator's bound", &region, &work->error, desc->generator.bound,
                     desc->generator.context, &region, desc->simd, &span);
        work->seconds.generate += karst_job_clock() - start;
        if (span.solid_below && span.bottom > span.top) {
            return FAIL(&work->error, KARST_ERROR_GENERATOR,
                        "the generator's bound is solid below %d, yet air from %d up", span.bottom,
                        span.top);
        }
    }
    span = clip_span(span, desc);
    work->span = has_ground(desc) ? clip_span(allow_for_border(span), desc) : span;
    return KARST_OK;
}

static void add_shadows(const job_context *context, job *work, int32_t y,
                        const karst_bits *shadows) {
    const double start = karst_job_clock();
    karst_sky_add(work->sky, shadows, light_height(context->desc, y), context->desc->simd);
    work->seconds.light += karst_job_clock() - start;
}

static karst_result scan_chunk(const job_context *context, job *work, int32_t y) {
    voxels contents;
    TRY(karst_job_generate(context, work, y, &contents));
    if (voxels_are_air(&contents)) {
        if (work->scanned_count == 0 && work->source_count == 0) {
            work->span.top = max_i32(y * KARST_CHUNK_SIZE, work->span.bottom);
        }
        return KARST_OK;
    }
    add_shadows(context, work, y, contents.bits[BITS_CASTS_SHADOW]);
    if (work->scanned_count < SKY_JOB_KEEPS) {
        work->scanned_y[work->scanned_count] = y;
        work->scanned[work->scanned_count++] = contents;
    } else {
        karst_voxels_release(context->memory, &contents);
    }
    return KARST_OK;
}

karst_result karst_job_sky(const job_context *context, job *work) {
    work->sky = karst_buffer_create(context->memory, BUFFER_SKY);
    if (!work->sky) {
        return out_of_memory(&work->error);
    }
    karst_sky_clear(work->sky);

    const int32_t bottom = chunk_of(work->span.bottom);
    const int32_t top = chunk_of(work->span.top - 1);
    int32_t highest = max_i32(top, bottom - 1);
    int32_t lowest = bottom - 1;
    for (size_t i = 0; i < work->source_count; i++) {
        highest = max_i32(highest, work->sources[i].chunk.y);
        lowest = min_i32(lowest, work->sources[i].chunk.y - 1);
    }
    lowest = max_i32(lowest, chunk_of(generated_box(context->desc).min.y));
    for (int32_t y = highest; y >= lowest && work->sky->lowest == INT32_MIN && !work->cancelled;
         y--) {
        const chunk_source *source = karst_job_source(work, y);
        if (source && source->awake.detail == VOXELS_WHOLE) {
            add_shadows(context, work, y, source->awake.bits[BITS_CASTS_SHADOW]);
        } else if (source || (y >= bottom && y <= top)) {
            TRY(scan_chunk(context, work, y));
        } else if (y < bottom && work->span.solid_below) {
            add_shadows(context, work, y, karst_bits_full());
        }
    }
    work->span = clip_span(work->span, context->desc);
    return KARST_OK;
}
