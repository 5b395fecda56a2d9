// A sun going down over the sea, as one would write it on Shadertoy.
#define HORIZON 0.42

vec3 sky(vec2 place, vec2 sun) {
    vec3 color = mix(vec3(1.0, 0.55, 0.3), vec3(0.16, 0.12, 0.35), smoothstep(HORIZON, 1.0, place.y));
    float away = distance(place, sun);
    color += vec3(1.0, 0.6, 0.2) * 0.4 * exp(-6.0 * away);
    return mix(vec3(1.0, 0.95, 0.75), color, smoothstep(0.085, 0.09, away));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 place = fragCoord / iResolution.y;
    vec2 sun = vec2(0.5 * iResolution.x / iResolution.y, 0.58 + 0.05 * sin(iTime * 0.3));
    float depth = HORIZON - place.y;
    if (depth > 0.0) {
        float swell = sin(3.0 / (depth + 0.03) + iTime * 2.0) + sin(place.x * 9.0 + depth * 90.0 - iTime);
        place = vec2(place.x + swell * depth * 0.12, HORIZON + depth);
    }
    fragColor = vec4(sky(place, sun) * (depth > 0.0 ? vec3(0.8, 0.7, 0.62) : vec3(1.0)), 1.0);
}
