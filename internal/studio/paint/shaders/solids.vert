uniform mat4 toClip, toStage;
uniform mat3 turn;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 surfacePosition, surfaceNormal;
out vec3 onMesh;

void main() {
	vec4 onStage = toStage * vec4(position, 1);
	surfacePosition = onStage.xyz;
	onMesh = position;
	surfaceNormal = turn * normal;
	gl_Position = toClip * onStage;
}
