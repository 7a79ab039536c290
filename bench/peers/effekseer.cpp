// The fountain in Effekseer's core, made by rewriting one node of its test effect Laser01.efk.
#include "Effekseer.h"
#include "Effekseer/Effekseer.EffectNodeSprite.h"

#include "harness.h"

using namespace Effekseer;

static const unsigned char laser[] = {
#include "laser01.inc"
};

// Sink is a renderer that packs 32 bytes per sprite, as anime does. That favours Effekseer, whose own renderers build four vertices per sprite.
struct Sink : SpriteRenderer {
	struct Instance { float x, y, z, width, height, u, v; Color color; };
	std::vector<Instance> out;
	void BeginRendering(const NodeParameter &, int32_t, void *) override { out.clear(); }
	void Rendering(const NodeParameter &, const InstanceParameter &p, void *) override {
		auto &m = p.SRTMatrix43;
		out.push_back({m.X.GetW(), m.Y.GetW(), m.Z.GetW(), m.X.GetX(), m.Y.GetY(), p.UV.X, p.UV.Y, p.Colors[0]});
	}
};

// silenceNodes stops the effect's nodes from spawning, and returns a childless sprite node among them, if there is one.
static EffectNodeSprite *silenceNodes(const EffectRef &effect) {
	EffectNodeSprite *sprite = nullptr;
	for (int i = 0; i < effect->GetRoot()->GetChildrenCount(); i++) {
		auto node = static_cast<EffectNodeImplemented *>(effect->GetRoot()->GetChild(i));
		node->CommonValues.MaxGeneration = 0;
		if (!sprite && node->GetType() == EffectNodeType::Sprite && !node->GetChildrenCount()) {
			sprite = static_cast<EffectNodeSprite *>(node);
		}
	}
	return sprite;
}

static void makeFountain(EffectNodeSprite *drop) {
	drop->CommonValues = {};
	drop->CommonValues.MaxGeneration = 1 << 30;
	drop->CommonValues.life = {lifeInTicks - 1, lifeInTicks - 1}; // Effekseer draws a sprite for one tick longer than its life
	float interval = 5.f / 8192; // see birthsPerTick
	drop->CommonValues.Generation.Interval = {interval, interval};
	drop->GenerationLocation.type = ParameterGenerationLocation::TYPE_POINT;
	drop->GenerationLocation.point.location.reset();
	drop->TranslationParam.TranslationType = ParameterTranslationType_PVA;
	drop->TranslationParam.TranslationPVA = {{}, {}, {}, {}, {{0.2f, 1.2f, 0.2f}, {-0.2f, 0.8f, -0.2f}}, {{0, -0.03f, 0}, {0, -0.03f, 0}}};
	drop->RotationParam.RotationType = ParameterRotationType::ParameterRotationType_None;
	drop->ScalingParam.ScalingType = ParameterScalingType::ParameterScalingType_SinglePVA;
	drop->ScalingParam.ScalingSinglePVA = {{0.52f, 0.52f}, {0.02f, 0.02f}, {0, 0}};
	Color grey(128, 128, 128, 255), dark(8, 8, 8, 255);
	drop->SpriteAllColor.type = AllTypeColorParameter::Easing;
	drop->SpriteAllColor.easing.all = {{COLOR_MODE_RGBA, grey, grey}, {COLOR_MODE_RGBA, dark, dark}, 0, 0, 1};
	drop->SpriteColor.type = SpriteColorParameter::Default;
	auto &uv = drop->RendererCommon.UVs[0];
	uv.Type = UVAnimationType::Animation;
	uv.Animation = {{0, 0, 0.125f, 0.25f}, 1, 8, 4, uv.Animation.LOOPTYPE_LOOP, {31, 0}, uv.Animation.NONE};
}

static void addTurbulence(EffectNodeSprite *drop) {
	auto &field = drop->LocalForceField.LocalForceFields[0];
	field.Turbulence = std::make_unique<ForceFieldTurbulenceParameter>(ForceFieldTurbulenceType::Simple, 1, 0.2f, 0.02f, 1);
	field.HasValue = true;
	drop->LocalForceField.HasValue = true;
}

int main(int argc, char **argv) {
	std::string scene = argc == 2 ? argv[1] : "";
	if (scene != "plain" && scene != "turbulence") {
		fputs("usage: effekseer plain|turbulence\n", stderr);
		return 2;
	}
	auto manager = Manager::Create(birthsPerTick * lifeInTicks * 1.1);
	auto sink = MakeRefPtr<Sink>();
	manager->SetSpriteRenderer(sink);
	auto effect = Effect::Create(manager, laser, sizeof laser);
	EffectNodeSprite *drop = effect == nullptr ? nullptr : silenceNodes(effect);
	if (!drop) {
		fputs("Laser01.efk has no sprite node to rewrite\n", stderr);
		return 1;
	}
	makeFountain(drop);
	if (scene == "turbulence") addTurbulence(drop);
	manager->Play(effect, 0, 0, 0);

	Manager::DrawParameter view; // with no near and far planes, nothing is culled
	auto tick = [&] {
		manager->Update(1);
		manager->Draw(view);
	};
	auto sprites = [&] {
		std::vector<Sprite> out;
		for (auto &p : sink->out) out.push_back({p.x, p.y, p.width, 0}); // no depth is needed, since Effekseer runs no sorted scene
		return out;
	};
	measure(tick, sprites);
}
