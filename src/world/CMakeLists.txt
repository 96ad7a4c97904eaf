target_sources(karst PRIVATE
    cache.c collect.c columns.c events.c generate.c goals.c heap.c job.c job_build.c job_column.c plan.c
    query.c schedule.c settings.c unload.c viewers.c voxels.c world.c)
