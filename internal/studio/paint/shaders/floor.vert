uniform mat4 toClip;
out vec4 nearPoint, middlePoint;

// One triangle covers the picture, and each pixel follows its own ray to the floor.
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	mat4 fromClip = inverse(toClip);
	nearPoint = fromClip * vec4(corner, -1, 1);
	middlePoint = fromClip * vec4(corner, 0.9, 1);
	gl_Position = vec4(corner, 0, 1);
}
