// An entry of the drawing order is an instance's index. Its top two bits say which piece of a ribbon's segment, or which faces of a mesh, to draw.
layout(location = 0) in uint order;

uniform bool sorted;       // false if there is no order to read
uniform int firstInstance; // without an order, the instances are drawn one after another from this one
uniform mat4 viewProjection;
uniform vec3 cameraRight, cameraUp;

out vec2 uv;
flat out ivec4 place; // the sheet's x, y and layer in the atlas, and its last mip level or -1 for nearest sampling
flat out ivec4 grid;  // cell width, cell height, columns, rows
flat out ivec2 cell;  // the frame's column and row
flat out vec4 color;
flat out vec2 strength; // how much colour is laid on, and how much background is covered

#ifdef STYLED
uniform isampler2D styles; // of styleRow
uniform sampler2D scales;  // drawlist.Contents.Scales
uniform int scaleCount;

out vec3 fromEye;
flat out vec4 style; // glow, soft, distort, and the next frame's share
flat out ivec4 more; // the next frame's column and row, the flags, and the order's top two bits
#endif

#ifdef RIBBONS
// The fragment shader adds this to color. It is 0 for all but ribbons, so interpolation can't round other sprites' colours.
out vec4 colorChange;
// A ribbon's uv.x is multiplied by this, and the fragment shader divides it out again. Interpolating uv.x itself would bend the
// image at the diagonal of a piece that tapers.
out float breadth;
#endif

#ifdef MESH
layout(location = 1) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec2 vertexUV;
out vec3 normal;
#endif

void main() {
    int instance = sorted ? int(order & 0x3fffffffu) : firstInstance + gl_InstanceID;
    ivec4 firstTexel = texelFetch(instances, tableTexel(instance, 0), 0);
    vec4 positionAndAngle = intBitsToFloat(firstTexel);
    ivec4 rest = texelFetch(instances, tableTexel(instance, 1), 0);
    vec2 size = intBitsToFloat(rest.xy);
    int frame = unpackShorts(rest.z).x, material = unpackShorts(rest.z).y;
    color = vec4(unpackBytes(rest.w)) / 128.0;

    ivec4 row = texelFetch(materials, tableTexel(material, 0), 0);
    bool oriented = unpackBytes(row.y).z != 0;
    // Shifting the top byte down keeps the last level's sign.
    place = ivec4(unpackShorts(row.x), unpackShorts(row.y).x, row.y >> 24);
    grid = texelFetch(materials, tableTexel(material, 1), 0);
    strength = intBitsToFloat(row.zw);

    vec2 pivot = vec2(0);
#ifdef STYLED
    vec4 numbers = intBitsToFloat(texelFetch(styles, tableTexel(material, 0), 0));
    ivec4 others = texelFetch(styles, tableTexel(material, 1), 0);
    pivot = numbers.xy;
    // This unpacks the frame in the same way as material.Material.Frames.
    int unit = 1 << others.w;
    style = vec4(numbers.zw, intBitsToFloat(others.x), float(frame & (unit - 1)) / float(unit));
    frame >>= others.w;
    int next = frame + 1 < others.z ? frame + 1 : 0;
    more = ivec4(next % grid.z, next / grid.z, others.y, sorted ? int(order >> 30) : 0);
#endif
#ifdef SOFT
    if (style.y > 0.0 && instance < scaleCount) {
        style.y *= texelFetch(scales, narrowTexel(instance), 0).x;
    }
#endif
    cell = ivec2(frame % grid.z, frame / grid.z);

    vec4 right;
    vec3 up;
    if (oriented) {
        int plane = indexOf(firstTexel.w);
        right = texelFetch(planes, tableTexel(plane, 0), 0);
        up = texelFetch(planes, tableTexel(plane, 1), 0).xyz;
    } else {
        float angle = radians(positionAndAngle.w), s = sin(angle), c = cos(angle);
        right = vec4(c * cameraRight + s * cameraUp, 0);
        up = c * cameraUp - s * cameraRight;
    }

#ifdef MESH
    // This repeats drawlist.Contents.Placement.
    mat3 axes = mat3(right.xyz, up, cross(right.xyz, up) * (right.w < 0.0 ? -1.0 : 1.0));
    vec3 world = positionAndAngle.xyz + axes * ((vertexPosition - vec3(pivot / 2.0, 0)) * vec3(size, abs(size.x)));
    normal = direction(axes * (vertexNormal * abs(size.yxy) * vec3(step(0.0, size) * 2.0 - 1.0, 1)));
    uv = vertexUV;
#else
    // With right and up above, this repeats drawlist.Contents.Corners. TestTheShadersQuadsAreThoseOfCorners in gpu compares the two.
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = (uv - 0.5 - pivot * vec2(0.5, -0.5)) * size;
    vec3 world = positionAndAngle.xyz + offset.x * right.xyz - offset.y * up;
#endif

#ifdef RIBBONS
    colorChange = vec4(0);
    breadth = 1.0;
    if ((more.z & ribbonFlag) != 0) {
        int knot = indexOf(firstTexel.w);
        Joint at = section(knot, more.w + 1 - (gl_VertexID >> 1));
        world = at.centre + at.side * (2.0 * uv.x - 1.0 - pivot.x);
        colorChange = at.color - color;
        // Taking away the whole repeats keeps the coordinate small, so that it is interpolated more precisely.
        float repeats = (more.z & tiledFlag) != 0 ? floor(intBitsToFloat(texelFetch(knots, narrowTexel(knot), 0).y)) : 0.0;
        breadth = length(at.side);
        uv = vec2(uv.x * breadth, 1.0 - (at.along - repeats));
    }
#endif

#ifdef STYLED
    fromEye = world - eye.xyz;
#endif
    gl_Position = viewProjection * vec4(world, 1);
}
