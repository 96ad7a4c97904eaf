# The tests that a cross build leaves out, unless it keeps them. Both are regular expressions.

if(WIN32)
    # These need PNG, glTF or POSIX.
    set(karst_left_out "^(io|save|terrain_file)\\." "^world\\.far_looks$")
    set(karst_kept "^io\\.(paths|vox_scenes)$")
else()
    # QEMU is too slow for them all. It keeps the golden hashes, and what compares kernels with twins.
    set(karst_left_out
        "^(world|network|physics|save|terrain_file)\\."
        "^terrain\\.(biome_|far_scenery|hooks|noise_quality|scenery|structures_)"
        "^mesh\\.(far_seams|smooth_mesher|smooth_samples)$" "^io\\..*(samples|heightmap|volume)$")
    set(karst_kept
        "frozen$" "^world\\.(coordinates|edits_light|far_edits)$" "^network\\.edit_bytes$"
        "^physics\\.(edits|movement|refusals)$")
endif()
list(JOIN karst_left_out "|" karst_left_out)
list(JOIN karst_kept "|" karst_kept)
