// The fountain in TimelineFX, built through the calls that its editor uses.
#include "timelinefx.h"
#include "timelinefx_internal.h"

#include "harness.h"

#include <map>

static const std::map<std::string, tfx_noise_type> noises = {
    {"white", tfxWhiteNoise}, {"simplex", tfxSimplexNoise}, {"curl", tfxCurlNoise}};

static float eye[3] = {30, 20, 60}, front[3] = {-0.4402f, -0.1761f, -0.8804f};

static tfx_effect_descriptor addEmitter(tfx_library library, tfx_effect_descriptor effect) {
	tfx_effect_descriptor drop = tfx_CreateEffectDescriptor(tfxEmitterType);
	drop->name.Set("drop");
	drop->library = library;
	auto &state = drop->state_properties;
	state.property_index = tfx__allocate_library_particle_emitter_properties(library);
	state.shared_index = tfx__allocate_library_shared_properties(library);
	state.gpu_property_index = tfx__allocate_library_particle_gpu_properties(library);
	state.graph_list_index = tfx__add_library_graphs(library, tfxEmitterType);
	state.transform_index = tfx__add_library_transform_graphs(library);
	tfx__reset_emitter_graphs(drop);
	tfx__reset_transform_graphs(drop);
	tfx__add_emitter_to_effect(effect, drop, tfxEmitterType);
	return drop;
}

// setGraph gives a graph one value, or a straight line over a sprite's lifetime.
static void setGraph(tfx_effect_descriptor emitter, tfxU32 index, float from, float to = NAN) {
	tfx_graph_t *graph = tfx__get_effect_graph_by_index(emitter, index);
	graph->nodes.clear();
	graph->easing_type = tfxGraphEasingType_linear;
	tfx__add_graph_node_values(graph, 0, from);
	if (!std::isnan(to)) tfx__add_graph_node_values(graph, 1, to);
}

static void makeFountain(tfx_library library, tfx_effect_descriptor drop) {
	static tfx_image_data_t sheet;
	sheet.animation_frames = 30;
	sheet.image_size = {64, 64};
	auto &state = drop->state_properties;
	state.image = &sheet;
	state.end_frame = 29;
	state.angle_offsets = {0, 0, 0};
	state.shared_flags |= tfxSharedEmitterPropertyFlags_enabled | tfxSharedEmitterPropertyFlags_animate |
	                      tfxSharedEmitterPropertyFlags_random_start_frame;
	library->shared_properties[state.shared_index].frame_rate = 60;
	auto &properties = library->emitter_properties[state.property_index];
	properties.spawn_impulse = 60.8f;
	properties.spawn_impulse_variation = 12;
	properties.angle_settings = tfxAngleSettingFlags_specify_roll;

	setGraph(drop, tfxEmitter_base_amount_index, birthsPerTick * 60);
	setGraph(drop, tfxEmitter_base_life_index, lifeInTicks * 1000.f / 60);
	setGraph(drop, tfxEmitter_property_emission_range_index, 0.465f); // a cone with the same spread as the random speeds in anime's fountain
	setGraph(drop, tfxEmitter_base_weight_index, 108);
	setGraph(drop, tfxEmitter_overtime_weight_index, 1);
	setGraph(drop, tfxEmitter_base_width_index, 0.5f);
	setGraph(drop, tfxEmitter_base_height_index, 0.5f);
	setGraph(drop, tfxEmitter_overtime_width_index, 1, 3.4f);
	setGraph(drop, tfxEmitter_overtime_intensity_index, 1, 0.06f);
}

static void addNoise(tfx_effect_descriptor drop, tfx_noise_type noise) {
	tfx_force_t *force = tfx__add_emitter_force(drop, tfxForceNoise);
	force->noise.algorithm = noise;
	force->strength = 5;
	setGraph(drop, tfxEmitter_overtime_velocity_turbulance_index, 10);
	setGraph(drop, tfxEmitter_overtime_motion_randomness_index, 10);
	setGraph(drop, tfxEmitter_variation_noise_resolution_index, 5);
}

static tfx_effect_descriptor makeEffect(const std::string &scene) {
	tfx_library library = tfx_CreateLibrary();
	tfx_str64_t name;
	name.Set("fountain");
	tfx_effect_descriptor effect = tfx__add_new_library_effect(library, &name);
	if (scene == "sorted") {
		effect->effect_flags |= tfxEffectPropertyFlags_depth_draw_order;
		effect->sort_passes = 3;
	}
	if (scene == "guaranteed") {
		effect->effect_flags |= tfxEffectPropertyFlags_depth_draw_order | tfxEffectPropertyFlags_guaranteed_order;
	}
	tfx_effect_descriptor drop = addEmitter(library, effect);
	makeFountain(library, drop);
	if (noises.count(scene)) addNoise(drop, noises.at(scene));
	tfx__update_emitter_max_life(drop);
	tfx__update_all_library_graphs(library);
	tfx__update_emitter_states_of_effect(effect);
	return effect;
}

static std::vector<Sprite> liveSprites(tfx_stage stage) {
	std::vector<Sprite> sprites;
	tfx_instance_t *instances = tfx_GetInstanceBuffer(stage);
	for (int i = 0; i < tfx_GetInstanceCount(stage); i++) {
		auto p = instances[i].position;
		float width = (instances[i].size.packed & 0xffff) * 64.f / 32767; // a dead sprite has no size
		float distance = std::hypot(p.x - eye[0], p.y - eye[1], p.z - eye[2]); // TimelineFX sorts by this distance
		if (width > 0) sprites.push_back({p.x, p.y, width, distance});
	}
	return sprites;
}

int main(int argc, char **argv) {
	std::string scene = argc == 2 ? argv[1] : "";
	if (scene != "plain" && scene != "sorted" && scene != "guaranteed" && !noises.count(scene)) {
		fputs("usage: timelinefx plain|sorted|guaranteed|white|simplex|curl\n", stderr);
		return 2;
	}
	tfx_BeginTimelineFX(0, 256 << 20); // no worker threads
	tfx_effect_descriptor effect = makeEffect(scene);
	tfx_stage_info_t info = tfx_CreateStageInfo(tfxStageSetup_none);
	info.max_particles = 1 << 17;
	tfx_stage stage = tfx_CreateStage(info);
	tfx_ForceStageSingleThreaded(stage, true);
	tfx_SetStageSeed(stage, 1);
	tfx_SetStageCamera(stage, front, eye);
	tfx_AddRawEffectToStage(stage, effect);

	auto tick = [&] {
		tfx_UpdateStage(stage, 1000.0 / 60);
		tfx_CompleteStageWork(stage);
	};
	measure(tick, [&] { return liveSprites(stage); });
}
