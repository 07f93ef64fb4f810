// Times a still frame of Ogre's Terrain, which has levels of detail: 1280x720, an error of 2 px,
// one texture, one light, and no shadows or sky. compare.py builds it, and runs it under Xvfb.
//
// Usage: ogre_terrain PLUGINS MAP.r16 SIDE HEIGHT PICTURE.png EYE TARGET [EYE TARGET...]
// Prints the median milliseconds and the triangles of each view, and saves the last.
#include <GL/gl.h>
#include <Ogre.h>
#include <Terrain/OgreTerrain.h>
#include <Terrain/OgreTerrainMaterialGeneratorA.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <vector>

namespace {

constexpr int WIDTH = 1280, HEIGHT = 720, WARM_FRAMES = 5, FRAMES = 40;
const Ogre::String GROUP = Ogre::RGN_DEFAULT;

// Ogre's rows run from the south.
std::vector<float> read_heights(const char *path, size_t side, float height) {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(path, std::ios::binary);
    std::vector<uint16_t> row(side);
    std::vector<float> heights(side * side);
    for (size_t from_north = 0; from_north < side; from_north++) {
        file.read(reinterpret_cast<char *>(row.data()), static_cast<std::streamsize>(2 * side));
        for (size_t col = 0; col < side; col++)
            heights[(side - 1 - from_north) * side + col] = row[col] * height / 65535;
    }
    return heights;
}

void add_ground_texture() {
    std::vector<uint8_t> texels(4 * 256 * 256);
    for (size_t i = 0; i < texels.size(); i++)
        texels[i] = i % 4 == 3 ? 0 : static_cast<uint8_t>(140 + (i / 4 * 2654435761U >> 13) % 60);
    Ogre::Image image;
    image.loadDynamicImage(texels.data(), 256, 256, Ogre::PF_BYTE_RGBA);
    Ogre::TextureManager::getSingleton().loadImage("ground", GROUP, image);
}

// Its plainest material.
void choose_options(Ogre::TerrainGlobalOptions &options) {
    options.setMaxPixelError(2);
    auto *profile = static_cast<Ogre::TerrainMaterialGeneratorA::SM2Profile *>(
        options.getDefaultMaterialGenerator()->getActiveProfile());
    profile->setLayerNormalMappingEnabled(false);
    profile->setLayerParallaxMappingEnabled(false);
    profile->setLayerSpecularMappingEnabled(false);
    profile->setLightmapEnabled(false);
    profile->setCompositeMapEnabled(false);
    profile->setReceiveDynamicShadowsEnabled(false);
}

void load(Ogre::Root &root, Ogre::Terrain &terrain, std::vector<float> &heights, int side) {
    Ogre::Terrain::ImportData data;
    data.terrainSize = static_cast<Ogre::uint16>(side);
    data.worldSize = static_cast<float>(side - 1);
    data.inputFloat = heights.data();
    data.layerList.resize(1);
    data.layerList[0].worldSize = 64;
    data.layerList[0].textureNames = {"ground", "ground"};
    terrain.prepare(data);
    terrain.load();
    while (terrain.isDerivedDataUpdateInProgress())
        root.getWorkQueue()->processResponses();
}

Ogre::Vector3 point_from(std::string text) {
    std::replace(text.begin(), text.end(), ',', ' ');
    return Ogre::StringConverter::parseVector3(text);
}

double median_ms(Ogre::Root &root) {
    std::vector<double> times;
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        auto start = std::chrono::steady_clock::now();
        root.renderOneFrame();
        glFinish();
        std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        if (frame >= WARM_FRAMES)
            times.push_back(taken.count());
    }
    std::sort(times.begin(), times.end());
    return times[FRAMES / 2];
}

// Off screen, so that no copy to the display is counted.
Ogre::RenderTarget *open_target(Ogre::Root &root, const std::string &plugins) {
    root.loadPlugin(plugins + "/RenderSystem_GL3Plus");
    root.loadPlugin(plugins + "/Codec_STBI");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    root.createRenderWindow("", 16, 16, false)->setAutoUpdated(false);
    auto &resources = Ogre::ResourceGroupManager::getSingleton();
    for (const char *folder : {"ShadowVolume", "Terrain", "RTShaderLib/GLSL"})
        resources.addResourceLocation(std::string("/usr/share/OGRE/Media/") + folder, "FileSystem",
                                      Ogre::RGN_INTERNAL);
    resources.initialiseAllResourceGroups();
    return Ogre::TextureManager::getSingleton()
        .createManual("target", GROUP, Ogre::TEX_TYPE_2D, WIDTH, HEIGHT, 0, Ogre::PF_BYTE_RGBA,
                      Ogre::TU_RENDERTARGET)
        ->getBuffer()
        ->getRenderTarget();
}

void add_sun(Ogre::SceneManager *scene) {
    Ogre::Light *sun = scene->createLight();
    sun->setType(Ogre::Light::LT_DIRECTIONAL);
    Ogre::SceneNode *node = scene->getRootSceneNode()->createChildSceneNode();
    node->setDirection(0.81F, -0.5F, 0.3F);
    node->attachObject(sun);
    scene->setAmbientLight(Ogre::ColourValue(0.2F, 0.2F, 0.25F));
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 8)
        return 2;
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    Ogre::RenderTarget *target = open_target(root, argv[1]);
    Ogre::SceneManager *scene = root.createSceneManager();
    add_sun(scene);
    add_ground_texture();

    int side = std::stoi(argv[3]);
    Ogre::Camera *camera = scene->createCamera("eye");
    camera->setFOVy(Ogre::Degree(45));
    camera->setAspectRatio(static_cast<float>(WIDTH) / HEIGHT);
    camera->setNearClipDistance(0.002F * side);
    camera->setFarClipDistance(4.0F * side);
    Ogre::SceneNode *eye = scene->getRootSceneNode()->createChildSceneNode();
    eye->setFixedYawAxis(true);
    eye->attachObject(camera);
    target->addViewport(camera)->setBackgroundColour(Ogre::ColourValue(0.5F, 0.7F, 1));

    Ogre::TerrainGlobalOptions options;
    choose_options(options);
    Ogre::Terrain terrain(scene);
    std::vector<float> heights = read_heights(argv[2], side, std::stof(argv[4]));
    load(root, terrain, heights, side);
    for (int word = 6; word + 1 < argc; word += 2) {
        eye->setPosition(point_from(argv[word]));
        eye->lookAt(point_from(argv[word + 1]), Ogre::Node::TS_WORLD);
        double ms = median_ms(root);
        std::cout << ms << ' ' << target->getStatistics().triangleCount << '\n';
    }
    target->writeContentsToFile(argv[5]);
}
