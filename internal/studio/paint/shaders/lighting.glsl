uniform bool linear; // The target holds linear light, not sRGB values.
uniform int lightCount;
uniform vec4 lightPlaces[12]; // position and radius
uniform vec3 lightColors[12];
uniform vec3 ambient, keyLight;

vec3 onTarget(vec3 stored) { return linear ? decoded(stored) : stored; }

vec3 shade(vec3 position, vec3 normal, float albedo) {
	vec3 steady = ambient + keyLight * max(dot(normal, vec3(-0.48, 0.72, 0.5)), 0.0);
	vec3 direct = vec3(0);
	for (int i = 0; i < lightCount; i++) {
		vec3 toLight = lightPlaces[i].xyz - position;
		float away = max(length(toLight), 1e-6);
		float reach = max(1.0 - away / max(lightPlaces[i].w, 1e-6), 0.0);
		// The lighting wraps past the horizon, so that a light that lies on the floor still lights it.
		float facing = max((dot(normal, toLight) / away + 0.45) / 1.45, 0.0);
		direct += lightColors[i] * reach * reach * facing;
	}
	// Many lights together level off, and so never outshine the effect.
	if (linear) {
		// The gain makes the stage about as bright in linear light as in sRGB values.
		return decoded(albedo * steady) + pow(albedo, 2.2) * direct * 0.55 / (1.0 + 0.2 * peak(direct));
	}
	return albedo * (steady + direct / (1.0 + 0.8 * peak(direct)));
}
