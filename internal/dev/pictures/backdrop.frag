uniform mat4 toClip, fromClip;
uniform vec2 size;
uniform float flagstone, reach; // the width of one, and how far from the origin the set fades out
uniform int surfaceCount, lightCount;
uniform vec4 surfaces[3];     // a normal, and the distance from the origin against it
uniform vec4 lightPlaces[16]; // position and radius
uniform vec3 lightColors[16];
uniform vec3 sky, ground;
out vec4 color;

// The floor is flagstones and the walls are bricks, which gives distortion a pattern to bend.
float albedoAt(vec3 point, vec3 normal) {
	vec2 cell = normal.y > 0.5 ? point.xz / flagstone + 0.5 : vec2(point.x + point.z, point.y) / vec2(0.44, 0.2);
	vec2 pixel = fwidth(cell);
	cell.x += normal.y > 0.5 ? 0.0 : 0.5 * floor(cell.y);
	vec2 joints = clamp(1.3 - abs(fract(cell + 0.5) - 0.5) / pixel, 0.0, 1.0) * max(1.0 - 4.0 * pixel, 0.0);
	float tone = normal.y > 0.5 ? 1.0 : 0.6 + 0.6 * fract(dot(floor(cell), vec2(0.618, 0.271)) * (1.0 + floor(cell.y)));
	return tone * (1.0 - (normal.y > 0.5 ? 0.45 : 0.8) * max(joints.x, joints.y));
}

vec3 lightOn(vec3 point, vec3 normal) {
	vec3 direct = vec3(0);
	for (int i = 0; i < lightCount; i++) {
		vec3 toLight = lightPlaces[i].xyz - point;
		float away = max(length(toLight), 1e-6), left = max(1.0 - away / max(lightPlaces[i].w, 1e-6), 0.0);
		// The lighting wraps past the horizon, so that a light that lies on the floor still lights it.
		direct += decoded(lightColors[i] / max(peak(lightColors[i]), 1.0)) * left * left * max(dot(normal, toLight) / away + 0.45, 0.0);
	}
	return decoded(ground * dot(abs(normal), vec3(1.35, 1.0, 1.1))) + 0.12 * direct / (1.0 + 0.5 * peak(direct));
}

vec3 unproject(float depth) {
	vec4 point = fromClip * vec4(2.0 * gl_FragCoord.xy / size - 1.0, depth, 1);
	return point.xyz / point.w;
}

void main() {
	vec3 near = unproject(-1.0), ray = unproject(1.0) - near, normal = vec3(0, 1, 0);
	float nearest = 1.0;
	for (int i = 0; i < surfaceCount; i++) {
		float approach = dot(ray, surfaces[i].xyz), along = -dot(vec4(near, 1), surfaces[i]) / approach;
		if (approach < 0.0 && along < nearest) {
			nearest = along;
			normal = surfaces[i].xyz;
		}
	}
	vec3 point = near + ray * nearest;
	float shown = nearest < 1.0 ? max(1.0 - dot(point, point) / (reach * reach), 0.0) : 0.0;
	vec3 lit = albedoAt(point, normal) * lightOn(point, normal);
	color = vec4(shown > 0.0 ? mix(decoded(sky), lit, shown * shown * (3.0 - 2.0 * shown)) : decoded(sky), 1);
	vec4 clip = toClip * vec4(point, 1);
	gl_FragDepth = nearest < 1.0 ? 0.5 + 0.5 * clip.z / clip.w : 1.0;
}
