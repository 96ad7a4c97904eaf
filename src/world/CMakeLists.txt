target_sources(karst PRIVATE
    cache.c cells.c collect.c columns.c derive.c differences.c events.c generate.c goals.c heap.c job.c job_build.c
    job_column.c job_pack.c launch.c plan.c query.c query_light.c record.c schedule.c settings.c surroundings.c
    chunk_mesh.c table.c unload.c viewers.c voxels.c world.c
    edits/archive.c edits/edits.c edits/effects.c edits/history.c edits/lamps.c edits/patches.c
    edits/queue.c edits/refresh.c edits/relight.c edits/repairs.c edits/shadows.c edits/stale.c
    edits/parts.c edits/rims.c edits/runs.c edits/step_pages.c edits/submit.c edits/waking.c
    levels/budget.c levels/node_list.c levels/parts.c levels/rounds.c levels/stale_parts.c
    levels/start.c levels/tree.c
    saving/blobs.c saving/catalogue.c saving/copy.c saving/damage.c saving/edited_chunks.c
    saving/flush.c saving/job_save.c saving/reading.c saving/seals.c saving/writer.c)

target_sources(karst PRIVATE
    far/digest.c far/job_far.c far/overlay.c far/part.c far/part_blocks.c
    far/part_ground.c far/sampling.c far/sea.c far/sea_walls.c far/stack.c)
karst_add_kernels(far/digest_blocks.simd.c far/digest_ground.simd.c far/distances.simd.c far/shade.simd.c)

target_sources(karst PRIVATE
    network/arrays.c network/chunk_bytes.c network/edit_bytes.c network/head.c network/models.c
    network/steps.c network/stream.c)
