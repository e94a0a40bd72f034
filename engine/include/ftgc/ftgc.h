#pragma once

#include <ftgc/atomic_ref.h>
#include <ftgc/attach.h>
#include <ftgc/cast.h>
#include <ftgc/cleanup.h>
#include <ftgc/collect.h>
#include <ftgc/counts.h>
#include <ftgc/lock.h>
#include <ftgc/make.h>
#include <ftgc/object.h>
#include <ftgc/options.h>
#include <ftgc/ref.h>
#include <ftgc/stats.h>
#include <ftgc/thread.h>
#include <ftgc/tracer.h>
#include <ftgc/weak.h>
