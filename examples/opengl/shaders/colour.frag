in vec4 colour;
out vec4 pixel;

void main() {
    pixel = in_haze(colour, 1.0 / gl_FragCoord.w);
}
