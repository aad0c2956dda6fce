; Installs for one user. It never touches the user's own files, which are in $LOCALAPPDATA\Phonotope.
; windows.py defines PROGRAM, VERSION, INSTALLER, ICON and COMPRESSOR.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
    SetCompressorDictSize 32
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define WINDOW "$INSTDIR\phonotope-window.exe"
!define CLASS "Phonotope.File"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Phonotope"

Name "Phonotope"
BrandingText "Phonotope ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Phonotope"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Phonotope will be removed. Your recordings, annotations, models and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

!macro ForEachEnding action
    !insertmacro ${action} TextGrid
    !insertmacro ${action} wav
    !insertmacro ${action} flac
    !insertmacro ${action} aif
    !insertmacro ${action} aiff
    !insertmacro ${action} mp3
    !insertmacro ${action} ogg
    !insertmacro ${action} m4a
!macroend

; This lists the program under "Open with", and leaves the double click to whoever has it.
!macro Offer ending
    WriteRegStr HKCU "Software\Classes\.${ending}\OpenWithProgids" "${CLASS}" ""
!macroend

!macro Withdraw ending
    DeleteRegValue HKCU "Software\Classes\.${ending}\OpenWithProgids" "${CLASS}"
!macroend

; Windows does not let a running program's file be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Phonotope is running. Save your work, close it, then retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, as the user may have chosen a folder that holds other things.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\phonotope.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "${WINDOW}"
    Delete "$INSTDIR\phonotope.exe"
    Delete "$INSTDIR\qt.conf"
    Delete "$INSTDIR\Licence.txt"
    Delete "$INSTDIR\Third-party licences.txt"
!macroend

; Makes `phonotope` a command, or no longer one. A search path too long for NSIS's strings reads as empty,
; and writing that back would destroy it, so its size is asked of Windows first.
!macro SetOnSearchPath wanted
    StrCpy $1 0
    System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
    StrLen $2 "$INSTDIR"
    IntOp $1 $1 / 2
    IntOp $1 $1 + $2
    IntOp $1 $1 + 4
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU "Environment" "Path"
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if ${wanted} == yes
            ${If} $0 == ""
                StrCpy $0 "$INSTDIR"
            ${Else}
                StrCpy $0 "$0;$INSTDIR"
            ${EndIf}
        !endif
        WriteRegExpandStr HKCU "Environment" "Path" $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${EndIf}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        !insertmacro Refuse "Phonotope needs 64-bit Windows 10 or later."
    ${EndIf}
FunctionEnd

Section
    ${If} ${FileExists} "$INSTDIR\_internal\*.*"
    ${AndIfNot} ${FileExists} "$INSTDIR\Uninstall Phonotope.exe"
        !insertmacro Refuse "$INSTDIR holds another program. Choose an empty folder."
    ${EndIf}
    ; An earlier version's libraries must not mix with these.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall Phonotope.exe"
    File /r "${PROGRAM}/*"

    CreateShortcut "$SMPROGRAMS\Phonotope.lnk" "${WINDOW}"
    WriteRegStr HKCU "Software\Classes\${CLASS}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "Software\Classes\${CLASS}\shell\open\command" "" '"${WINDOW}" open "%1"'
    !insertmacro ForEachEnding Offer
    !insertmacro AnnounceFileTypes
    !insertmacro SetOnSearchPath yes

    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Phonotope"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "${WINDOW},0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\Uninstall Phonotope.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall Phonotope.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall Phonotope.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Phonotope.lnk"
    !insertmacro ForEachEnding Withdraw
    DeleteRegKey HKCU "Software\Classes\${CLASS}"
    !insertmacro AnnounceFileTypes
    !insertmacro SetOnSearchPath no
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
