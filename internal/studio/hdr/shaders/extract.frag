out vec4 color;

// Each pixel's excess light is taken before any averaging, so a thin spark blooms alike wherever it falls.
void main() {
	ivec2 at = 2 * ivec2(gl_FragCoord.xy);
	vec3 sum = spill(lightAt(at)) + spill(lightAt(at + ivec2(1, 0))) + spill(lightAt(at + ivec2(0, 1))) + spill(lightAt(at + 1));
	color = vec4(sum / 4.0, 1);
}
