#!/bin/sh
# Builds the Dockerfile with no Docker engine and no image registry, into build/image.
# Debian with its own Python stands in for the Dockerfile's base.
set -eu
cd "$(dirname "$0")/../.."
work=$PWD/build/image

if [ "$(id -u)" != 0 ] || ! command -v buildah >/dev/null || ! command -v debootstrap >/dev/null; then
    echo "Run this as root, after: apt install buildah debootstrap" >&2
    exit 1
fi

if [ ! -d "$work/base" ]; then
    rm -rf "$work/base.partial"
    mkdir -p "$work"
    debootstrap --variant=minbase --include=python3,python3-venv,python-is-python3,ca-certificates \
        bookworm "$work/base.partial"
    mv "$work/base.partial" "$work/base"
fi
# pip in the build trusts what this machine trusts, as a package mirror may need.
cp /etc/ssl/certs/ca-certificates.crt "$work/base/etc/ssl/certs/"

rm -rf "$work/store" "$work/run"
buildah="buildah --storage-driver vfs --root $work/store --runroot $work/run"
base=$($buildah from scratch)
$buildah add --quiet "$base" "$work/base" /
$buildah config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
$buildah commit --quiet --rm "$base" base
$buildah build --isolation chroot --pull-never --format docker --tag cardnight \
    --build-context "$(awk '/^FROM/ { print $2; exit }' Dockerfile)=container-image://localhost/base" .
$buildah from --pull-never --name cardnight localhost/cardnight
