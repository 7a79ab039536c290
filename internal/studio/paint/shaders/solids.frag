in vec3 surfacePosition, surfaceNormal;
out vec4 color;

void main() {
	// A solid is darker where it meets the floor.
	float albedo = 0.55 + 0.25 * smoothstep(0.0, 0.25, surfacePosition.y);
	color = vec4(shade(surfacePosition, normalize(surfaceNormal), albedo), 1);
}
