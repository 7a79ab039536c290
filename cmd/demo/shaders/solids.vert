#version 410 core

uniform mat4 toClip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 surfacePosition, surfaceNormal;

void main() {
	surfacePosition = position;
	surfaceNormal = normal;
	gl_Position = toClip * vec4(position, 1);
}
