target_sources(karst PRIVATE
    air.c boxes.c cells.c character.c collider.c contact.c obstacles.c ray.c ray_march.c room.c
    shapes.c slide.c space.c swim.c walk.c)
target_link_libraries(karst PRIVATE $<BUILD_INTERFACE:karst-smooth-cases>)
