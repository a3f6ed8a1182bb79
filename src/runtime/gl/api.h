// The functions of EGL and OpenGL, which are found at run time.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

namespace refract::runtime::gl {

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define REFRACT_GL_FUNCTION(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
// NOLINTEND(bugprone-macro-parentheses)

// EGL's functions serve every display, and call the driver of the thread's current context.
struct Api {
  void* (*find)(const char* name);

  REFRACT_GL_FUNCTION(eglBindAPI);
  REFRACT_GL_FUNCTION(eglCreateContext);
  REFRACT_GL_FUNCTION(eglDestroyContext);
  REFRACT_GL_FUNCTION(eglGetError);
  REFRACT_GL_FUNCTION(eglGetPlatformDisplay);
  REFRACT_GL_FUNCTION(eglInitialize);
  REFRACT_GL_FUNCTION(eglMakeCurrent);
  REFRACT_GL_FUNCTION(eglQueryDevicesEXT);

  REFRACT_GL_FUNCTION(glAttachShader);
  REFRACT_GL_FUNCTION(glBindBufferRange);
  REFRACT_GL_FUNCTION(glBindFramebuffer);
  REFRACT_GL_FUNCTION(glBindImageTexture);
  REFRACT_GL_FUNCTION(glBindSampler);
  REFRACT_GL_FUNCTION(glBindTextureUnit);
  REFRACT_GL_FUNCTION(glBindVertexArray);
  REFRACT_GL_FUNCTION(glBlendColor);
  REFRACT_GL_FUNCTION(glBlendEquationSeparatei);
  REFRACT_GL_FUNCTION(glBlendFuncSeparatei);
  REFRACT_GL_FUNCTION(glCheckNamedFramebufferStatus);
  REFRACT_GL_FUNCTION(glColorMaski);
  REFRACT_GL_FUNCTION(glCompileShader);
  REFRACT_GL_FUNCTION(glCreateBuffers);
  REFRACT_GL_FUNCTION(glCreateFramebuffers);
  REFRACT_GL_FUNCTION(glCreateProgram);
  REFRACT_GL_FUNCTION(glCreateSamplers);
  REFRACT_GL_FUNCTION(glCreateShader);
  REFRACT_GL_FUNCTION(glCreateTextures);
  REFRACT_GL_FUNCTION(glCreateVertexArrays);
  REFRACT_GL_FUNCTION(glCullFace);
  REFRACT_GL_FUNCTION(glDeleteBuffers);
  REFRACT_GL_FUNCTION(glDeleteFramebuffers);
  REFRACT_GL_FUNCTION(glDeleteProgram);
  REFRACT_GL_FUNCTION(glDeleteSamplers);
  REFRACT_GL_FUNCTION(glDeleteShader);
  REFRACT_GL_FUNCTION(glDeleteTextures);
  REFRACT_GL_FUNCTION(glDeleteVertexArrays);
  REFRACT_GL_FUNCTION(glDepthFunc);
  REFRACT_GL_FUNCTION(glDepthMask);
  REFRACT_GL_FUNCTION(glDepthRangef);
  REFRACT_GL_FUNCTION(glDisable);
  REFRACT_GL_FUNCTION(glDisablei);
  REFRACT_GL_FUNCTION(glDispatchCompute);
  REFRACT_GL_FUNCTION(glDrawArraysInstancedBaseInstance);
  REFRACT_GL_FUNCTION(glDrawElementsInstancedBaseVertexBaseInstance);
  REFRACT_GL_FUNCTION(glEnable);
  REFRACT_GL_FUNCTION(glEnableVertexArrayAttrib);
  REFRACT_GL_FUNCTION(glEnablei);
  REFRACT_GL_FUNCTION(glFinish);
  REFRACT_GL_FUNCTION(glFrontFace);
  REFRACT_GL_FUNCTION(glGetError);
  REFRACT_GL_FUNCTION(glGetInteger64i_v);
  REFRACT_GL_FUNCTION(glGetInteger64v);
  REFRACT_GL_FUNCTION(glGetInternalformativ);
  REFRACT_GL_FUNCTION(glGetNamedBufferSubData);
  REFRACT_GL_FUNCTION(glGetProgramInfoLog);
  REFRACT_GL_FUNCTION(glGetProgramiv);
  REFRACT_GL_FUNCTION(glGetShaderInfoLog);
  REFRACT_GL_FUNCTION(glGetShaderiv);
  REFRACT_GL_FUNCTION(glGetString);
  REFRACT_GL_FUNCTION(glGetTextureSubImage);
  REFRACT_GL_FUNCTION(glGetUniformBlockIndex);
  REFRACT_GL_FUNCTION(glGetUniformLocation);
  REFRACT_GL_FUNCTION(glLinkProgram);
  REFRACT_GL_FUNCTION(glMemoryBarrier);
  REFRACT_GL_FUNCTION(glNamedBufferData);
  REFRACT_GL_FUNCTION(glNamedBufferSubData);
  REFRACT_GL_FUNCTION(glNamedFramebufferDrawBuffers);
  REFRACT_GL_FUNCTION(glNamedFramebufferTexture);
  REFRACT_GL_FUNCTION(glPixelStorei);
  REFRACT_GL_FUNCTION(glPolygonOffset);
  REFRACT_GL_FUNCTION(glProgramUniform1i);
  REFRACT_GL_FUNCTION(glProvokingVertex);
  REFRACT_GL_FUNCTION(glSamplerParameteri);
  REFRACT_GL_FUNCTION(glScissor);
  REFRACT_GL_FUNCTION(glShaderSource);
  REFRACT_GL_FUNCTION(glStencilFuncSeparate);
  REFRACT_GL_FUNCTION(glStencilMask);
  REFRACT_GL_FUNCTION(glStencilOpSeparate);
  REFRACT_GL_FUNCTION(glTextureBufferRange);
  REFRACT_GL_FUNCTION(glTextureParameteri);
  REFRACT_GL_FUNCTION(glTextureStorage2D);
  REFRACT_GL_FUNCTION(glTextureStorage2DMultisample);
  REFRACT_GL_FUNCTION(glTextureStorage3D);
  REFRACT_GL_FUNCTION(glTextureSubImage2D);
  REFRACT_GL_FUNCTION(glTextureSubImage3D);
  REFRACT_GL_FUNCTION(glUniformBlockBinding);
  REFRACT_GL_FUNCTION(glUseProgram);
  REFRACT_GL_FUNCTION(glVertexArrayAttribFormat);
  REFRACT_GL_FUNCTION(glVertexArrayAttribIFormat);
  REFRACT_GL_FUNCTION(glVertexArrayBindingDivisor);
  REFRACT_GL_FUNCTION(glVertexArrayElementBuffer);
  REFRACT_GL_FUNCTION(glVertexArrayVertexBuffer);
  REFRACT_GL_FUNCTION(glViewportIndexedf);
};

#undef REFRACT_GL_FUNCTION

// Throws a DriverError if EGL is not installed.
const Api& LoadApi();

}  // namespace refract::runtime::gl
