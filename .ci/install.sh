# What the other scripts share: installing what is missing. Debian's packages go to the system, and
# all else under target/.

has_apt() { command -v apt-get >/dev/null; }

install() {
    has_apt || { echo "Install what Debian calls $*, and run this again."; exit 1; }
    echo "Installing Debian's $*"
    local as_root=(env)
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE...
need() { command -v "$1" >/dev/null || install "${@:2}"; }

# target/python, with the tools of pyproject.toml's `dev` group.
need_python_tools() {
    cmp -s pyproject.toml target/python/pyproject.toml && return
    python3 -c 'import ensurepip' 2>/dev/null || install python3 python3-venv
    python3 -m venv target/python
    target/python/bin/pip install --quiet 'pip>=25.1'
    target/python/bin/pip install --quiet --group dev
    cp pyproject.toml target/python/
}

# The WebAssembly target, the wasm-bindgen that matches the lock file, TypeScript and Biome.
need_web_tools() {
    rustup target list --installed | grep -x wasm32-unknown-unknown >/dev/null || rustup target add wasm32-unknown-unknown

    local version
    version=$(cargo pkgid --locked wasm-bindgen | sed 's/.*@//')
    [ "$(target/tools/bin/wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
        cargo install --debug --root target/tools --bin wasm-bindgen "wasm-bindgen-cli@$version"

    cmp -s src/web/page/package.json target/node/package.json && [ -d target/node/node_modules ] && return
    need npm nodejs npm
    mkdir -p target/node
    cp src/web/page/package.json target/node/
    npm install --prefix target/node --no-audit --no-fund
}
