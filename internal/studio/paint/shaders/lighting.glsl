uniform bool linear; // The target holds linear light, not sRGB values.
uniform int lightCount;
uniform vec4 lightPlaces[12]; // position and radius
uniform vec3 lightColors[12];
uniform vec3 ambient, sun, toSun;
uniform float stone;
uniform mat4 toEye;
uniform bool perspective;
uniform vec3 fogColor;
uniform float fogStart, fogPerUnit;

// The set takes less of a lamp's light than a sprite does, so that it stays a background.
const float lampShare = 0.6;

vec3 onTarget(vec3 stored) { return linear ? decoded(stored) : stored; }

// fogAt returns how much the fog takes of what is at a position. It is the same for a sprite there.
float fogAt(vec3 position) {
	vec3 seen = (toEye * vec4(position, 1)).xyz;
	return clamp(((perspective ? length(seen) : max(-seen.z, 0.0)) - fogStart) * fogPerUnit, 0.0, 1.0);
}

vec3 fogged(vec3 color, float fog) { return mix(color, onTarget(fogColor), fog); }

vec3 lit(vec3 position, vec3 normal, float albedo) {
	vec3 steady = stone * (ambient + sun * max(dot(normal, toSun), 0.0));
	vec3 direct = vec3(0);
	for (int i = 0; i < lightCount; i++) {
		vec3 toLight = lightPlaces[i].xyz - position;
		float away = max(length(toLight), 1e-6);
		float share = away / max(lightPlaces[i].w, 1e-6), reach = max(1.0 - share * share, 0.0);
		// The lighting wraps past the horizon, so that a light that lies on the floor still lights it.
		float facing = max((dot(normal, toLight) / away + 0.45) / 1.45, 0.0);
		direct += lightColors[i] * reach * reach * facing * lampShare;
	}
	// Many lights together level off, and so never outshine the effect.
	if (linear) {
		// The gain makes the stage about as bright in linear light as in sRGB values.
		return decoded(albedo * steady) + pow(albedo, 2.2) * direct * 0.55 / (1.0 + 0.2 * peak(direct));
	}
	return albedo * (steady + direct / (1.0 + 0.8 * peak(direct)));
}

vec3 shade(vec3 position, vec3 normal, float albedo) { return fogged(lit(position, normal, albedo), fogAt(position)); }
