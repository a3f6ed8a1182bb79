// Usage: renderer shaders/sphere.wesl PICTURE.pam [--watch]
//
// Draws four spheres to a file. With --watch, it draws them again whenever a shader changes, and an
// error leaves the last picture as it was. Start at scene.cc, then read shader_tree.cc and
// pipeline.cc, which have all the calls to Refract.

#include <chrono>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "scene.h"

namespace {

// Netpbm's PAM is a header in text, and then the pixels.
void Save(const std::vector<uint8_t>& pixels, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  file << "P7\nWIDTH " << Scene::kSize << "\nHEIGHT " << Scene::kSize
       << "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n";
  file.write(reinterpret_cast<const char*>(pixels.data()), std::ssize(pixels));
  if (!file.flush()) throw std::runtime_error("cannot write " + path + '\n');
}

bool Render(Scene& scene, const ShaderTree& shaders, const std::string& picture) {
  try {
    Save(scene.Draw(shaders), picture);
  } catch (const std::runtime_error& error) {
    std::cout << error.what() << "did not draw\n" << std::flush;
    return false;
  }
  std::cout << "drew " << picture << '\n' << std::flush;
  return true;
}

}  // namespace

int main(int count, char** words) {
  const std::vector<std::string> arguments(words + 1, words + count);
  const bool watches = arguments.size() == 3 && arguments[2] == "--watch";
  if ((arguments.size() != 2 && !watches) || !arguments[1].ends_with(".pam")) {
    std::cerr << "usage: renderer SHADER.wesl PICTURE.pam [--watch]\n";
    return 2;
  }
  try {
    for (Scene scene;;) {
      const ShaderTree shaders(arguments[0]);
      const bool drew = Render(scene, shaders, arguments[1]);
      if (!watches) return drew ? 0 : 1;
      while (!shaders.HasChanged()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  } catch (const std::exception& error) {
    std::cerr << "renderer: " << error.what() << '\n';
    return 1;
  }
}
