# shellcheck shell=bash disable=SC1090,SC1091,SC2154
# The steps behind ./run, which sets $root. Each leaves a stamp and runs again only when its
# inputs change. Progress goes to standard error, so that a task's output stays its own.

workspace=$root/.workspace
prefix=$root/.pixi/envs/default

say() { echo "focal: $*" >&2; }
fail() { say "$*" && exit 1; }

# when_changed STEP FILE...: run the function STEP unless it has already run on these files.
when_changed() {
  local step=$1 stamp=$workspace/stamps/$1 sum
  shift
  sum=$({ echo "$root" "$@" && cat "$@"; } | cksum)
  if [[ ! -f $stamp || $(<"$stamp") != "$sum" ]]; then
    "$step" >&2
    mkdir -p "$workspace/stamps"
    echo "$sum" >"$stamp"
  fi
}

get_pixi() {
  say "getting pixi"
  python3 -m venv --clear "$root/.pixi/bootstrap" ||
    fail "Python cannot make a virtual environment; on Debian or Ubuntu, install python3-venv"
  "$root/.pixi/bootstrap/bin/pip" install --quiet "py-rattler==0.30.*"
  "$root/.pixi/bootstrap/bin/python" "$root/env/get_pixi.py" "$root/.pixi/pixi"
}

make_environment() {
  local pixi=$root/.pixi/pixi/bin/pixi
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "./run needs Linux on x86-64, not $(uname -sm)"
  [[ $root != *[[:space:]]* ]] || fail "ROS cannot build in a path with a space: move $root"
  [[ -x $pixi ]] || get_pixi
  say "making the environment (about 7 GB; a few minutes, once)"
  "$pixi" install --manifest-path "$root/pixi.toml"
  mkdir -p "$workspace"
  # The hook's PATH is today's; the caller's own is put back in enter_environment.
  "$pixi" shell-hook --shell bash --manifest-path "$root/pixi.toml" |
    grep -v '^export PATH=' >"$workspace/activate.sh"
  # The ROS wheels' CMake files name the include folders of the machine that built them.
  grep -rlZ --include='*.cmake' /opt/python/ "$prefix/share" |
    xargs -0 -r sed -i "s|/opt/python/cp311-cp311|$prefix|g" || true
}

build_workspace() {
  say "building the colcon workspace"
  rm -rf "$workspace/install"
  colcon --log-base "$workspace/log" build --symlink-install \
    --base-paths "$root/src" "$root/env/stand_ins" \
    --build-base "$workspace/build" --install-base "$workspace/install" \
    --cmake-args -Wno-dev --no-warn-unused-cli -DBUILD_TESTING=OFF
}

enter_environment() {
  # A ROS installation or virtual environment of the caller's must not mix with this one.
  unset AMENT_PREFIX_PATH CMAKE_PREFIX_PATH COLCON_PREFIX_PATH LD_LIBRARY_PATH PYTHONHOME \
    PYTHONPATH RMW_IMPLEMENTATION ROS_DISTRO _ROS_WHEELS_BOOTSTRAP_COMPLETE "${!GZ_@}"
  # The environment comes uncompiled, and compiling torch at every start takes seconds.
  unset PYTHONDONTWRITEBYTECODE
  # Neither the environment nor the build survives a move of the checkout.
  if [[ ! -d $prefix ]] || ! grep -qsF "$prefix" "$workspace/activate.sh"; then
    rm -rf "$workspace"
  fi
  when_changed make_environment "$root/pixi.toml"
  export PATH=$prefix/bin:$PATH PYTHONNOUSERSITE=1
  # Idle OpenMP threads would spin for 200 ms, on the cores that the networks need next.
  export KMP_BLOCKTIME=${KMP_BLOCKTIME:-2}
  source "$workspace/activate.sh"
  export AMENT_PREFIX_PATH=$prefix CMAKE_PREFIX_PATH=$prefix
  when_changed build_workspace "$root/pixi.toml" "$root"/src/*/{package.xml,setup.*} \
    "$root"/src/focal_interfaces/{CMakeLists.txt,*/*} "$root"/env/stand_ins/*/msg/* \
    "$root"/launch/*.py
  source "$workspace/install/local_setup.bash"
}

get_models() {
  local model
  for model; do
    if [[ ! -f $workspace/stamps/$model ]]; then
      say "getting the model $model"
      focal models download "$model" >/dev/null || return
      touch "$workspace/stamps/$model"
    fi
  done
}

# get_models_for COMMAND ARGUMENT...: download what this `focal` command line will load.
get_models_for() {
  local line=" ${*//=/ } "
  [[ $line != *" --help "* ]] || return 0
  case $line in
    " sim "* | " robot "* | " teach "* | " recognize "* | " serve "* | " reference "*)
      if [[ $line == *" --profile paper "* ]]; then get_models resnet18; else get_models dinov2; fi
      ;;
    " train-detector "*) get_models resnet18 ;;
    " evaluate "* | " study "* | " replay "* | " bench "*) get_models dinov2 resnet18 ;;
  esac
  case $line in
    *" --detector none "* | *" --checkpoint "*) ;;
    *" --detector detr "*) get_models detr ;;
    " robot "* | *" --detector retinanet "*) get_models retinanet ;;
    " locate "*) [[ $line == *" --depth "* ]] || get_models detr ;;
  esac
}
