uniform vec4 eye;         // the viewer's position and 1, or in an orthographic view the rays' direction and 0
uniform vec4 cameraDepth; // see drawlist.Camera.Depth

// These must match the flags of styleRow in gpu/materials.go.
const int ribbonFlag = 1, tiledFlag = 2;

vec3 direction(vec3 v) {
    float squared = dot(v, v);
    return squared > 1e-36 ? v * inversesqrt(squared) : vec3(0);
}
