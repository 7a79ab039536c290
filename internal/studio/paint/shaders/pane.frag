in vec3 onMesh;
out vec4 color;

// A pane is faint glass with a rim, which shows where the wall is from any side.
void main() {
	vec3 inset = 1.0 - abs(onMesh), pixels = inset / max(fwidth(onMesh), 1e-6);
	// Along the face's normal the inset is 0 everywhere, so the distance to the nearest edge is the middle one of the three.
	pixels *= step(1e-4, inset);
	float edge = max(min(pixels.x, pixels.y), min(max(pixels.x, pixels.y), pixels.z));
	color = vec4(onTarget(vec3(0.30, 0.35, 0.46)), mix(0.6, 0.07, smoothstep(0.5, 2.0, edge)));
}
