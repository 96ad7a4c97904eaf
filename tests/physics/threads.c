#include "site.h"

#include <pthread.h>

enum { THREADS = 4 };

typedef struct errand {
    const karst_world *world;
    double sum; // Of every answer.
} errand;

static void *run_queries(void *context) {
    errand *task = context;
    const karst_character_desc desc = karst_character_defaults();
    uint64_t seed = 6;
    for (int i = 0; i < 2000; i++) {
        const vec from = vec_add(vec_of(rough_sites[MIXED_SITE].origin), random_vec(&seed, 12));
        const vec motion = random_vec(&seed, 9);
        karst_hit ray_hit, box_hit;
        karst_character walker = {.position = from};
        task->sum += karst_raycast(task->world, &(karst_ray){from, motion, 9, 0}, &ray_hit, NULL);
        task->sum += karst_sweep_box(
            task->world, &(karst_sweep){karst_bounds_around(from, 0.2), motion, 0}, &box_hit, NULL);
        task->sum += karst_character_step(task->world, &desc, &(karst_intent){.velocity = motion},
                                          0.1, &walker, NULL);
        task->sum += ray_hit.distance + box_hit.distance + walker.position.y;
    }
    return NULL;
}

TEST(threads_that_query_at_once_get_the_answers_of_one_alone) {
    site place = site_create(rough_sites[MIXED_SITE]);
    errand alone = {place.world, 0}, errands[THREADS];
    run_queries(&alone);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        errands[i] = (errand){place.world, 0};
        assert_ok(pthread_create(&threads[i], NULL, run_queries, &errands[i]));
    }
    for (int i = 0; i < THREADS; i++) {
        assert_ok(pthread_join(threads[i], NULL));
        assert_near(errands[i].sum, alone.sum, 0);
    }
    site_destroy(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_query_at_once_get_the_answers_of_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
